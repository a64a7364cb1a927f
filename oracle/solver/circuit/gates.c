#include "oracle/solver/circuit/gates.h"

#include "oracle/support/clock.h"

#include <ccadical.h>
#include <stdlib.h>

enum {
  MOST_GATES = 1000000,
  GATES_PER_WORK = 200,
  VARIABLES_PER_WORK = 1500,
  RESOURCES_PER_WORK = 200
};
enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

typedef enum { GATE_INPUT, GATE_AND, GATE_XOR, GATE_CHOOSE, GATE_MAJORITY } GateKind;

// Its bytes are its key.
typedef struct {
  GateKind kind;
  Wire in[3];
} Shape;

typedef struct Gate {
  Shape shape;
  int32_t sat_variable; // 0 until CaDiCaL is told of it
  Patterns patterns;
} Gate;

static Gate *gate_of(const Circuit *circuit, Wire wire) { return &circuit->gates.items[abs(wire)]; }

static uint64_t pattern_word(const Circuit *circuit, Wire wire, int word) {
  return gate_of(circuit, wire)->patterns.words[word] ^ (wire < 0 ? UINT64_MAX : 0);
}

static uint64_t simulate(const Circuit *circuit, const Shape *shape, int word) {
  uint64_t a = pattern_word(circuit, shape->in[0], word);
  uint64_t b = pattern_word(circuit, shape->in[1], word);
  uint64_t c = pattern_word(circuit, shape->in[2], word);
  const uint64_t outputs[] = {[GATE_AND] = a & b,
                              [GATE_XOR] = a ^ b,
                              [GATE_CHOOSE] = (a & b) | (~a & c),
                              [GATE_MAJORITY] = (a & b) | (c & (a | b))};
  return outputs[shape->kind];
}

Patterns wire_patterns(const Circuit *circuit, Wire wire) {
  Patterns patterns;
  for (int word = 0; word < PATTERN_WORDS; word++)
    patterns.words[word] = pattern_word(circuit, wire, word);
  return patterns;
}

Wire gate_input(Circuit *circuit, Patterns samples) {
  LIST_PUSH(circuit->arena, circuit->gates, (Gate){.patterns = samples});
  return (Wire)circuit->gates.count - 1;
}

// Past the limit the wire is arbitrary, which is safe as the circuit then answers nothing.
static Wire intern(Circuit *circuit, Shape shape) {
  const Wire *known = map_get(&circuit->gate_of_shape, &shape, sizeof shape);
  if (known || circuit->gates.count >= circuit->most_gates)
    return known ? *known : WIRE_FALSE;
  Gate gate = {.shape = shape};
  for (int word = 0; word < PATTERN_WORDS; word++)
    gate.patterns.words[word] = simulate(circuit, &shape, word);
  Wire wire = (Wire)circuit->gates.count;
  LIST_PUSH(circuit->arena, circuit->gates, gate);
  map_put(circuit->arena, &circuit->gate_of_shape, &shape, sizeof shape,
          ARENA_COPY(circuit->arena, &wire, 1));
  return wire;
}

// Constants come first.
static void order(Wire *a, Wire *b) {
  Wire first = *a;
  if (abs(first) > abs(*b)) {
    *a = *b;
    *b = first;
  }
}

static Wire sign_of(Wire wire) { return wire < 0 ? -1 : 1; }

Wire gate_and(Circuit *circuit, Wire a, Wire b) {
  order(&a, &b);
  if (a == WIRE_FALSE || a == -b)
    return WIRE_FALSE;
  return a == WIRE_TRUE || a == b ? b : intern(circuit, (Shape){GATE_AND, {a, b}});
}

Wire gate_xor(Circuit *circuit, Wire a, Wire b) {
  order(&a, &b);
  Wire sign = sign_of(a) * sign_of(b);
  if (abs(a) == abs(b))
    return sign * WIRE_FALSE;
  if (abs(a) == WIRE_TRUE)
    return sign * -abs(b);
  return sign * intern(circuit, (Shape){GATE_XOR, {abs(a), abs(b)}});
}

Wire gate_choose(Circuit *circuit, Wire condition, Wire then, Wire otherwise) {
  if (condition < 0)
    return gate_choose(circuit, -condition, otherwise, then);
  if (condition == WIRE_TRUE || then == otherwise)
    return then;
  if (then < 0)
    return -gate_choose(circuit, condition, -then, -otherwise);
  if (then == WIRE_TRUE || then == condition)
    return gate_or(circuit, condition, otherwise);
  if (otherwise == WIRE_FALSE || otherwise == condition)
    return gate_and(circuit, condition, then);
  if (otherwise == WIRE_TRUE || otherwise == -condition)
    return gate_or(circuit, -condition, then);
  if (then == -otherwise)
    return gate_xor(circuit, condition, otherwise);
  return intern(circuit, (Shape){GATE_CHOOSE, {condition, then, otherwise}});
}

Wire gate_majority(Circuit *circuit, Wire a, Wire b, Wire c) {
  order(&a, &b);
  order(&b, &c);
  order(&a, &b);
  if (a < 0)
    return -gate_majority(circuit, -a, -b, -c);
  if (a == b || b == c)
    return b;
  if (a == -b || b == -c)
    return a == -b ? c : a;
  return a == WIRE_TRUE ? gate_or(circuit, b, c)
                        : intern(circuit, (Shape){GATE_MAJORITY, {a, b, c}});
}

static int32_t literal(const Circuit *circuit, Wire wire) {
  return sign_of(wire) * gate_of(circuit, wire)->sat_variable;
}

// Literals of 0 are left out.
static void add_clause(const Circuit *circuit, int32_t a, int32_t b, int32_t c) {
  ccadical_add(circuit->sat, a);
  if (b)
    ccadical_add(circuit->sat, b);
  if (c)
    ccadical_add(circuit->sat, c);
  ccadical_add(circuit->sat, 0);
}

static void add_definition(const Circuit *circuit, const Gate *gate) {
  int32_t out = gate->sat_variable;
  int32_t a = literal(circuit, gate->shape.in[0]);
  int32_t b = literal(circuit, gate->shape.in[1]);
  int32_t c = literal(circuit, gate->shape.in[2]);
  for (int32_t s = -1; s <= 1; s += 2)
    switch (gate->shape.kind) {
    case GATE_INPUT:
      break;
    case GATE_AND:
      add_clause(circuit, -out, s < 0 ? a : b, 0);
      if (s > 0)
        add_clause(circuit, out, -a, -b);
      break;
    case GATE_XOR:
      add_clause(circuit, -out, s * a, s * b);
      add_clause(circuit, out, s * a, -s * b);
      break;
    case GATE_CHOOSE:
      add_clause(circuit, s * out, -a, -s * b);
      add_clause(circuit, s * out, a, -s * c);
      add_clause(circuit, s * out, -s * b, -s * c);
      break;
    case GATE_MAJORITY:
      add_clause(circuit, s * out, -s * a, -s * b);
      add_clause(circuit, s * out, -s * a, -s * c);
      add_clause(circuit, s * out, -s * b, -s * c);
      break;
    }
}

// Tells CaDiCaL of the wire and all that feeds it, and returns its literal.
static int32_t tell(Circuit *circuit, Wire wire) {
  LIST_PUSH(circuit->arena, circuit->pending, wire);
  while (circuit->pending.count) {
    uint32_t waiting = circuit->pending.count;
    Gate *gate = gate_of(circuit, LIST_LAST(circuit->pending));
    for (int i = 0; i < 3 && !gate->sat_variable; i++)
      if (gate->shape.in[i] && !gate_of(circuit, gate->shape.in[i])->sat_variable)
        LIST_PUSH(circuit->arena, circuit->pending, gate->shape.in[i]);
    if (circuit->pending.count > waiting)
      continue;
    circuit->pending.count--;
    if (!gate->sat_variable) {
      gate->sat_variable = ++circuit->sat_variables;
      add_definition(circuit, gate);
    }
  }
  return literal(circuit, wire);
}

void circuit_require(Circuit *circuit, Wire condition, Wire consequence) {
  if (condition == WIRE_FALSE || consequence == WIRE_TRUE ||
      circuit->gates.count >= circuit->most_gates)
    return;
  int32_t unless = condition == WIRE_TRUE ? 0 : tell(circuit, -condition);
  add_clause(circuit, tell(circuit, consequence), unless, 0);
  for (int word = 0; word < PATTERN_WORDS; word++)
    circuit->allowed.words[word] &=
        pattern_word(circuit, -condition, word) | pattern_word(circuit, consequence, word);
}

bool circuit_is_spent(const Circuit *circuit) {
  return circuit->work >= circuit->work_limit || circuit->gates.count >= circuit->most_gates ||
         (circuit->deadline > 0 && clock_seconds() >= circuit->deadline);
}

// CaDiCaL asks at fixed points of its search, so the count is the same on every machine.
static int should_stop(void *context) {
  Circuit *circuit = context;
  circuit->work += 1 + (uint64_t)circuit->sat_variables / VARIABLES_PER_WORK;
  return circuit->work >= circuit->turn_limit || circuit_is_spent(circuit);
}

static void record_model(Circuit *circuit) {
  circuit->work += circuit->gates.count / GATES_PER_WORK;
  for (uint32_t i = WIRE_TRUE + 1; i < circuit->gates.count; i++) {
    Gate *gate = &circuit->gates.items[i];
    uint64_t *models = &gate->patterns.words[SAMPLED_WORDS];
    if (gate->shape.kind != GATE_INPUT)
      *models = simulate(circuit, &gate->shape, SAMPLED_WORDS);
    else
      *models =
          *models << 1 | (gate->sat_variable && ccadical_val(circuit->sat, gate->sat_variable) > 0);
  }
  circuit->allowed.words[SAMPLED_WORDS] = circuit->allowed.words[SAMPLED_WORDS] << 1 | 1;
}

Answer circuit_solve(Circuit *circuit, Wire wire, uint64_t until) {
  if (circuit->work >= until || circuit_is_spent(circuit))
    return ANSWER_UNKNOWN;
  circuit->work++;
  circuit->turn_limit = until;
  ccadical_assume(circuit->sat, tell(circuit, wire));
  int outcome = ccadical_solve(circuit->sat);
  if (outcome == SATISFIABLE)
    record_model(circuit);
  return outcome == SATISFIABLE     ? ANSWER_SAT
         : outcome == UNSATISFIABLE ? ANSWER_UNSAT
                                    : ANSWER_UNKNOWN;
}

void circuit_begin(Circuit *circuit, Arena *arena, SolverLimits limits) {
  *circuit = (Circuit){
      .arena = arena,
      .sat = ccadical_init(),
      .most_gates = limits.resources ? MIN(limits.resources, MOST_GATES) : MOST_GATES,
      .deadline = limits.seconds > 0 ? clock_seconds() + limits.seconds : 0,
      .work_limit = limits.resources ? 1 + limits.resources / RESOURCES_PER_WORK : UINT64_MAX};
  ccadical_set_option(circuit->sat, "quiet", 1);
  ccadical_set_terminate(circuit->sat, circuit, should_stop);
  gate_input(circuit, (Patterns){0}); // no wire is 0
  memset(&circuit->allowed, 0xff, sizeof circuit->allowed);
  add_clause(circuit, tell(circuit, gate_input(circuit, circuit->allowed)), 0, 0);
}

void circuit_end(Circuit *circuit) { ccadical_release(circuit->sat); }
