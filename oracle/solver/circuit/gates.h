// A circuit of shared gates on top of CaDiCaL, which is told only of the gates that a question
// depends on. Every gate also carries its value under some patterns of the inputs.
#ifndef FOLDCHECK_SOLVER_CIRCUIT_GATES_H
#define FOLDCHECK_SOLVER_CIRCUIT_GATES_H

#include "oracle/solver/solver.h"
#include "oracle/support/map.h"

// A gate's number, or its negative for the complement.
typedef int32_t Wire;
enum { WIRE_TRUE = 1, WIRE_FALSE = -1 };

// A bit for each pattern. The last word holds the latest models, the newest in its lowest bit.
enum { SAMPLED_WORDS = 2, PATTERN_WORDS };
typedef struct {
  uint64_t words[PATTERN_WORDS];
} Patterns;

typedef struct {
  Arena *arena;
  LIST(struct Gate) gates;
  Map gate_of_shape;
  LIST(Wire) pending;
  struct CCaDiCaL *sat;
  int32_t sat_variables;
  Patterns allowed; // those under which all that was required holds
  double deadline;  // on clock_seconds; 0 for none
  uint64_t work, work_limit, turn_limit;
  uint32_t most_gates;
} Circuit;

// `circuit` must not move until circuit_end.
void circuit_begin(Circuit *circuit, Arena *arena, SolverLimits limits);
void circuit_end(Circuit *circuit);

Wire gate_input(Circuit *circuit, Patterns samples);
Wire gate_and(Circuit *circuit, Wire a, Wire b);
Wire gate_xor(Circuit *circuit, Wire a, Wire b);
Wire gate_choose(Circuit *circuit, Wire condition, Wire then, Wire otherwise);
Wire gate_majority(Circuit *circuit, Wire a, Wire b, Wire c);
static inline Wire gate_or(Circuit *circuit, Wire a, Wire b) { return -gate_and(circuit, -a, -b); }

Patterns wire_patterns(const Circuit *circuit, Wire wire);
// In the latest model.
static inline bool wire_value(const Circuit *circuit, Wire wire) {
  return wire_patterns(circuit, wire).words[SAMPLED_WORDS] & 1;
}

// From now on, `consequence` holds wherever `condition` does.
void circuit_require(Circuit *circuit, Wire condition, Wire consequence);
// Can the wire be true? It gives up when the circuit's `work`, of which one is some ten decisions,
// reaches `until`.
Answer circuit_solve(Circuit *circuit, Wire wire, uint64_t until);
// Whether it is out of time, work or room. No later answer is then other than ANSWER_UNKNOWN.
bool circuit_is_spent(const Circuit *circuit);

#endif
