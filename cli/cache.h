// Answers that need not be worked out twice: within a run, and with --cache from one to the next.
#ifndef FOLDCHECK_CLI_CACHE_H
#define FOLDCHECK_CLI_CACHE_H

#include "cli/options.h"

#include <jansson.h>

typedef struct {
  uint64_t low, high;
} CacheKey;

// Call before any worker starts. Returns false after reporting an error.
bool cache_open(const Options *options);
// A hash of the texts, the checker's options, the semantics and foldcheck's build.
CacheKey cache_key(const CheckOptions *checker, Strings texts);
// A hash of any bytes, as one such text.
const char *cache_digest(Arena *arena, const char *bytes, size_t size);
// Returns a new reference; NULL if there is no entry, or none that is whole.
json_t *cache_get(CacheKey key);
// Releases the value.
void cache_put(CacheKey key, json_t *value);

// All of a result that is no fault.
json_t *result_to_entry(const CheckResult *result);
CheckResult result_from_entry(Arena *arena, const json_t *entry);
// A fault is always found and replayed afresh, so the cache can never be why a run fails. Nor is
// anything kept that depends on more than the two functions.
bool result_is_cacheable(const CheckResult *result);

#endif
