// foldcheck's checker as a library, for a compiler's own tests and fuzz targets.
//
// It works in the calling process and starts no other. Call it from one thread at a time, and do
// not fork after the first check, since Z3 keeps threads. Running out of memory aborts.
#ifndef FOLDCHECK_H
#define FOLDCHECK_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FOLDCHECK_VERSION "0.1.0"

typedef enum { FOLDCHECK_MLIR, FOLDCHECK_LLVM } FoldcheckLanguage;

// The command line's verdicts.
typedef enum {
  FOLDCHECK_PROVED,
  FOLDCHECK_BOUNDED,
  FOLDCHECK_VACUOUS,
  FOLDCHECK_TESTED,
  FOLDCHECK_WRONG,
  FOLDCHECK_INVALID,
  FOLDCHECK_CRASH,
  FOLDCHECK_UNKNOWN,
  FOLDCHECK_UNSUPPORTED
} FoldcheckVerdict;

// Zero is the default of every member, those of later releases included.
typedef struct {
  double seconds;       // solver time for one function; by default no limit
  unsigned resources;   // Z3's rlimit for each query, which is the same on every machine
  bool no_solver;       // run inputs alone, which is fastest and mostly gives FOLDCHECK_TESTED
  bool no_undef_inputs; // LLVM arguments may be poison, but not undef
  unsigned index_bits;  // the width of MLIR's index
  unsigned loop_bound;  // trips of a loop to check
} FoldcheckOptions;

typedef struct FoldcheckModule FoldcheckModule;

// Reads text, bitcode or bytecode. On failure it returns NULL, and sets `*error`, unless `error`
// is NULL, to a message for the caller to free.
FoldcheckModule *foldcheck_read(FoldcheckLanguage language, const char *bytes, size_t size,
                                char **error);
void foldcheck_release(FoldcheckModule *module);

// The name of the module's function with a body number `index`, from 0; NULL past the last.
const char *foldcheck_function_name(const FoldcheckModule *module, size_t index);

// Does the function called `name` in `target` refine the one in `source`? `options` may be NULL.
// Unless `report` is NULL, `*report` is set to what `foldcheck check` would say, for the caller
// to free.
FoldcheckVerdict foldcheck_check(const FoldcheckModule *source, const FoldcheckModule *target,
                                 const char *name, const FoldcheckOptions *options, char **report);

const char *foldcheck_verdict_name(FoldcheckVerdict verdict);

#ifdef __cplusplus
}
#endif

#endif
