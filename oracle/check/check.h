// Refinement of one function by another, and running one on given arguments.
#ifndef FOLDCHECK_CHECK_CHECK_H
#define FOLDCHECK_CHECK_CHECK_H

#include "oracle/ir/module.h"
#include "oracle/ladder/ladder.h"

typedef enum {
  VERDICT_PROVED,
  VERDICT_BOUNDED,
  VERDICT_VACUOUS,
  VERDICT_TESTED,
  VERDICT_WRONG,
  VERDICT_INVALID,
  VERDICT_CRASH,
  VERDICT_UNKNOWN,
  VERDICT_UNSUPPORTED,
  VERDICT_COUNT
} Verdict;

typedef enum { FAULT_VALUE, FAULT_POISON, FAULT_UB, FAULT_MEMORY } FaultKind;

// The kind of a reason, and its name in the JSON. Control flow looks at this, never at the words.
#define EACH_WHY(X)                                                                                \
  X(NONE, NULL)                                                                                    \
  X(LOOP_BOUND, "loop-bound")                                                                      \
  X(UNDEF, "undef") /* bounded: only the case of an undef argument is left open */                 \
  X(VSCALE_BOUND, "vscale-bound")                                                                  \
  X(MEMORY_BOUND, "memory-bound")                                                                  \
  X(SHAPE_BOUND, "shape-bound") /* the widths or shapes for which a rewrite was proved */          \
  X(TIMEOUT, "timeout")                                                                            \
  X(OUT_OF_MEMORY, "out-of-memory")                                                                \
  X(NO_SOLVER, "no-solver")                                                                        \
  X(SIZE_LIMIT, "size-limit")                                                                      \
  X(UNCLEAR, "unclear-specification")                                                              \
  X(APPROXIMATION, "approximation")                                                                \
  X(NO_SEMANTICS, "no-semantics")                                                                  \
  X(NO_PARTNER, "no-partner")                                                                      \
  X(CALLERS, "callers") /* it may hold for the calls that the module makes */                      \
  X(CALLEE, "callee")   /* a pass gets a function wrong whose code this one takes in */            \
  X(TOOL_FAILED, "tool-failed")                                                                    \
  X(NOT_RUN, "not-run")                                                                            \
  X(BASELINE, "baseline") /* the baseline has the same fault */                                    \
  X(INTERNAL, "internal-error")

#define WHY_ENUMERATOR(name, text) WHY_##name,
typedef enum { EACH_WHY(WHY_ENUMERATOR) WHY_COUNT } Why;
#undef WHY_ENUMERATOR

// NULL for WHY_NONE.
const char *why_name(Why why);
const char *verdict_name(Verdict verdict);
const char *fault_kind_name(FaultKind kind);
static inline bool verdict_is_fault(Verdict verdict) {
  return verdict == VERDICT_WRONG || verdict == VERDICT_INVALID || verdict == VERDICT_CRASH;
}
static inline bool verdict_is_undecided(Verdict verdict) {
  return verdict == VERDICT_UNKNOWN || verdict == VERDICT_UNSUPPORTED;
}

// A zeroed record asks for the whole ladder with no time limit and no undef inputs.
typedef struct {
  Method method;
  double seconds;       // of solver time; 0 for no limit, which starts no thread
  uint32_t resources;   // Z3's rlimit for each query; 0 for none
  bool undef_inputs;    // applies to LLVM IR and the llvm dialect
  uint32_t index_width; // 0: what the modules say, else 64
  uint32_t loop_bound;  // trips whose number depends on the input; 0 for the default
  bool hasty;           // for screening many programs: what is costly is left `tested` or `unknown`
  bool skip_vacuity;    // do not tell `vacuous` from `proved`, which can cost more than the proof
  bool is_local_pass;   // the target was made with no look at the rest of the module
  bool skip_shrinking;  // keep the first counterexample found
} CheckOptions;

// Values are spelled as `run` spells them.
typedef struct {
  const char *name, *value;
} Binding;
typedef LIST(Binding) Bindings;
typedef LIST(const char *) Strings;

// What one function did on one input.
typedef struct {
  Bindings values; // each intermediate value, in order, up to any undefined behaviour
  Strings results;
  const char *ub;     // NULL, or where and why
  const char *poison; // NULL, or where and why poison first arose
  Strings calls;      // to unknown functions, in order
  Bindings memory;    // what it left in memory that the caller can see
} Trace;

typedef struct {
  Verdict verdict;
  const char *reason; // may be NULL unless unknown, unsupported, bounded, invalid or crash
  Strings assumes;
  Strings invariants; // of the loops in a proof
  Why why;            // of unknown, unsupported and bounded
  uint64_t tested;    // concrete inputs tried
  // For `wrong`:
  // NULL, or the upstream discussion of a rewrite that LLVM makes on purpose though LangRef forbids
  // it.
  const char *disputed;
  FaultKind kind;
  Bindings inputs; // by name, with the %; then vscale, initial memory and results of calls
  Trace source, target;
} CheckResult;

// Does `target` refine `source`? They may be of different modules and dialects. All of the result
// is in `arena`.
CheckResult check_functions(Arena *arena, const Function *source, const Function *target,
                            const CheckOptions *options);

typedef enum { RUN_DONE, RUN_BAD_ARGUMENTS, RUN_UNSUPPORTED } RunStatus;

typedef struct {
  RunStatus status;
  const char *reason; // unless RUN_DONE
  Trace trace;
  bool chose; // the outcome depends on undef, a freeze or the like, and is one of several
} RunResult;

// Runs a function on the reference interpreter, under the least defined reading. Arguments are
// spelled `5`, `-1`, `0x10`, `1.5`, `poison`, `undef` or `[1,2,poison]`.
RunResult run_function(Arena *arena, const Function *function, const char *const *arguments,
                       uint32_t count, const CheckOptions *options);

#endif
