// An entry is a file: a line with a hash of its key and its text, and then that text. It is written
// under another name and renamed. One that is torn, or is another key's, fails the hash and counts
// as absent. Part of the key names the file, so the folder cannot grow without bound.
#include "cli/cache.h"

#include "cli/report.h"
#include "oracle/process/files.h"
#include "oracle/process/system.h"
#include "oracle/read/read.h"
#include "oracle/report/json.h"
#include "oracle/solver/context.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { FOLDERS = 256, FILES_IN_FOLDER = 16384, LARGEST_ENTRY = 1 << 20 };
enum { MEMO_SLOTS = 1 << 16, MEMO_TEXT = 480 };
enum { SLOT_FREE, SLOT_CLAIMED, SLOT_FULL };

// In memory that all the run's processes share. A slot is written once.
typedef struct {
  _Atomic unsigned state;
  CacheKey key;
  char text[MEMO_TEXT];
} Slot;

static struct {
  Arena arena;
  const char *folder; // may be NULL
  const char *salt;
  Slot *memo;
} cache;

const char *cache_digest(Arena *arena, const char *bytes, size_t size) {
  XXH128_hash_t hash = XXH3_128bits(bytes, size);
  return arena_format(arena, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

// Returns NULL after reporting an error.
static const char *digest_of_file(const char *path) {
  Arena scratch = {0};
  size_t size;
  const char *bytes = file_read(&scratch, path, &size);
  if (!bytes)
    report_error("--cache: cannot read %s: %s", path, strerror(errno));
  const char *digest = bytes ? cache_digest(&cache.arena, bytes, size) : NULL;
  arena_free(&scratch);
  return digest;
}

bool cache_open(const Options *options) {
  cache.memo = mmap(NULL, MEMO_SLOTS * sizeof(Slot), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  system_require(cache.memo != MAP_FAILED, "allocate shared memory");
  cache.salt = "";
  if (!options->cache)
    return true;
  if (!folder_make(&cache.arena, options->cache)) {
    report_error("cannot keep a cache in %s: %s", options->cache, strerror(errno));
    return false;
  }
  const char *build = digest_of_file("/proc/self/exe");
  const char *semantics = options->semantics ? digest_of_file(options->semantics) : "";
  if (!build || !semantics)
    return false;
  cache.folder = options->cache;
  cache.salt =
      arena_format(&cache.arena, "%s %s %s %u", build, semantics, z3_version(), options->memory);
  return true;
}

CacheKey cache_key(const CheckOptions *checker, Strings texts) {
  Arena arena = {0};
  const char *all =
      arena_format(&arena, "%s %s %d %a %d %u %u %d", cache.salt, linked_llvm_version(),
                   checker->method, checker->seconds, checker->undef_inputs, checker->index_width,
                   checker->loop_bound, checker->is_local_pass);
  LIST_EACH (text, texts)
    all = arena_format(&arena, "%s %s", all, cache_digest(&arena, *text, strlen(*text)));
  XXH128_hash_t hash = XXH3_128bits(all, strlen(all));
  arena_free(&arena);
  return (CacheKey){hash.low64, hash.high64};
}

static const char *folder_of(Arena *arena, CacheKey key) {
  return arena_format(arena, "%s/%02x", cache.folder, (unsigned)(key.high % FOLDERS));
}

static const char *path_of(Arena *arena, CacheKey key) {
  return arena_format(arena, "%s/%04x", folder_of(arena, key),
                      (unsigned)(key.low % FILES_IN_FOLDER));
}

static const char *sealed(Arena *arena, CacheKey key, const char *text) {
  const char *both = arena_format(arena, "%" PRIx64 " %" PRIx64 " %s", key.high, key.low, text);
  return arena_format(arena, "%s\n%s", cache_digest(arena, both, strlen(both)), text);
}

// Returns NULL unless the entry is whole.
static const char *read_entry(Arena *arena, CacheKey key) {
  const char *path = path_of(arena, key);
  struct stat status;
  if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
    return NULL;
  if (status.st_size > LARGEST_ENTRY) {
    report_note("%s: passed over entries past the limit of %d MiB", cache.folder,
                LARGEST_ENTRY >> 20);
    return NULL;
  }
  const char *entry = file_read(arena, path, &(size_t){0});
  const char *text = entry ? strchr(entry, '\n') : NULL;
  return text && strcmp(entry, sealed(arena, key, text + 1)) == 0 ? text + 1 : NULL;
}

static bool write_entry(Arena *arena, CacheKey key, const char *entry) {
  char *partial = arena_format(arena, "%s/.partial-XXXXXX", folder_of(arena, key));
  struct stat folder;
  int file = folder_make(arena, folder_of(arena, key)) && stat(cache.folder, &folder) == 0
                 ? mkstemp(partial)
                 : -1;
  if (file < 0)
    return false;
  bool is_written =
      fchmod(file, folder.st_mode & 0666) == 0 && write_all(file, entry, strlen(entry));
  if (close(file) == 0 && is_written && rename(partial, path_of(arena, key)) == 0)
    return true;
  int error = errno;
  unlink(partial);
  errno = error;
  return false;
}

json_t *cache_get(CacheKey key) {
  const Slot *slot = &cache.memo[key.low % MEMO_SLOTS];
  if (slot->state == SLOT_FULL && slot->key.low == key.low && slot->key.high == key.high)
    return json_loads(slot->text, 0, NULL);
  Arena arena = {0};
  const char *text = cache.folder ? read_entry(&arena, key) : NULL;
  json_t *value = text ? json_loads(text, 0, NULL) : NULL;
  arena_free(&arena);
  return value;
}

void cache_put(CacheKey key, json_t *value) {
  Arena arena = {0};
  const char *text = json_to_text(&arena, value);
  Slot *slot = &cache.memo[key.low % MEMO_SLOTS];
  if (strlen(text) < MEMO_TEXT &&
      atomic_compare_exchange_strong(&slot->state, &(unsigned){SLOT_FREE}, SLOT_CLAIMED)) {
    slot->key = key;
    memcpy(slot->text, text, strlen(text) + 1);
    slot->state = SLOT_FULL;
  }
  const char *entry = cache.folder ? sealed(&arena, key, text) : NULL;
  if (entry && strlen(entry) <= LARGEST_ENTRY && !write_entry(&arena, key, entry))
    report_note("cannot add to the cache in %s: %s", cache.folder, strerror(errno));
  arena_free(&arena);
}

json_t *result_to_entry(const CheckResult *result) {
  return json_pack("{si si sI so so so* so*}", "verdict", (int)result->verdict, "why",
                   (int)result->why, "tested", (json_int_t)result->tested, "assumes",
                   json_strings(&result->assumes), "invariants", json_strings(&result->invariants),
                   "reason", result->reason ? json_text(result->reason) : NULL, "disputed",
                   result->disputed ? json_text(result->disputed) : NULL);
}

static uint64_t number_in(const json_t *entry, const char *key) {
  return (uint64_t)json_integer_value(json_object_get(entry, key));
}

CheckResult result_from_entry(Arena *arena, const json_t *entry) {
  return (CheckResult){.verdict = (Verdict)(number_in(entry, "verdict") % VERDICT_COUNT),
                       .why = (Why)(number_in(entry, "why") % WHY_COUNT),
                       .tested = number_in(entry, "tested"),
                       .reason = json_member_text(arena, entry, "reason"),
                       .assumes = strings_from_json(arena, json_object_get(entry, "assumes")),
                       .invariants = strings_from_json(arena, json_object_get(entry, "invariants")),
                       .disputed = json_member_text(arena, entry, "disputed")};
}

bool result_is_cacheable(const CheckResult *result) {
  return !verdict_is_fault(result->verdict) && result->why != WHY_BASELINE &&
         result->why != WHY_TOOL_FAILED && result->why != WHY_INTERNAL;
}
