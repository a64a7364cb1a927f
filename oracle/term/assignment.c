// Values for variables, and the value of a whole term under them (reference.h).
#include "oracle/term/reference.h"

Assignment *assignment_new(Arena *arena) {
  Assignment *assignment = ARENA_NEW(arena, Assignment);
  assignment->arena = arena;
  return assignment;
}

Assignment *assignment_copy(const Assignment *assignment) {
  Assignment *copy = ARENA_COPY(assignment->arena, assignment, 1);
  LIST_UNSHARE(copy->arena, copy->values);
  LIST_UNSHARE(copy->arena, copy->points);
  return copy;
}

Bits assignment_get(const Assignment *assignment, const Variable *variable) {
  if (variable->index < assignment->values.count && assignment->values.items[variable->index].width)
    return assignment->values.items[variable->index];
  return bits_from_word(assignment->arena, variable->width, 0);
}

void assignment_set(Assignment *assignment, const Variable *variable, Bits value) {
  while (assignment->values.count <= variable->index)
    LIST_PUSH(assignment->arena, assignment->values, (Bits){0});
  assignment->values.items[variable->index] = bits_copy(assignment->arena, value);
}

static const Point *find_point(const Assignment *assignment, const Variable *function,
                               const Bits *args) {
  LIST_EACH (point, assignment->points) {
    bool matches = point->function == function;
    for (int i = 0; matches && i < 3 && args[i].width; i++)
      matches = bits_equal(point->args[i], args[i]);
    if (matches)
      return point;
  }
  return NULL;
}

void assignment_add_point(Assignment *assignment, Point point) {
  if (find_point(assignment, point.function, point.args))
    return;
  for (int i = 0; i < 3 && point.args[i].width; i++)
    point.args[i] = bits_copy(assignment->arena, point.args[i]);
  point.value = bits_copy(assignment->arena, point.value);
  LIST_PUSH(assignment->arena, assignment->points, point);
}

static const void *evaluate_node(void *context, Term term) {
  Evaluator *evaluator = context;
  if (term_is_constant(term))
    return &term->value;
  Bits args[3] = {{0}};
  for (uint32_t i = 0; i < term->arity; i++)
    args[i] = *(const Bits *)term_map_get(&evaluator->values, term->args[i]);
  Bits value;
  if (term->op == TERM_VARIABLE) {
    value = assignment_get(evaluator->assignment, term->variable);
  } else if (term->op == TERM_APPLY) {
    const Point *point = find_point(evaluator->assignment, term->variable, args);
    value = point ? point->value : bits_from_word(evaluator->arena, term->width, 0);
  } else {
    value = reference_operator(evaluator->arena, term, args);
  }
  return ARENA_COPY(evaluator->arena, &value, 1);
}

Bits evaluate(Evaluator *evaluator, Term term) {
  return *(const Bits *)term_fold(evaluator->arena, &evaluator->values, term, evaluate_node,
                                  evaluator);
}

bool assignment_satisfies(const Assignment *assignment, Term condition) {
  Arena scratch = {0};
  bool holds = evaluate_holds(&(Evaluator){.arena = &scratch, .assignment = assignment}, condition);
  arena_free(&scratch);
  return holds;
}
