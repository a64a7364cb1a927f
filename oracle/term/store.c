#include "oracle/term/store.h"

#include "oracle/support/limits.h"
#include "oracle/support/map.h"
#include "oracle/support/random.h"

enum { FIRST_TABLE_SIZE = 1024 };

Terms *terms_new(Arena *arena) {
  Terms *terms = ARENA_NEW(arena, Terms);
  terms->arena = arena;
  terms->limit = LIMIT_TERMS;
  terms->table_size = FIRST_TABLE_SIZE;
  terms->table = ARENA_ARRAY(arena, Term, FIRST_TABLE_SIZE);
  return terms;
}

static uint32_t hash_node(const TermNode *node) {
  uint64_t hash = node->op | (uint64_t)node->width << 8 | (uint64_t)node->parameter << 32;
  for (uint32_t i = 0; i < node->arity; i++)
    hash = hash * 0x100000001b3U + node->args[i]->id;
  if (node->op == TERM_CONSTANT && node->width > 64)
    hash = hash_bytes(node->value.words, sizeof(uint64_t) * bits_word_count(node->width), hash);
  else if (node->op == TERM_CONSTANT)
    hash = hash * 0x100000001b3U + node->value.word;
  else if (node->op == TERM_VARIABLE || node->op == TERM_APPLY)
    hash = hash * 0x100000001b3U + node->variable->index;
  return (uint32_t)random_next(&(Random){hash});
}

static bool same_node(const TermNode *a, const TermNode *b) {
  if (a->op != b->op || a->width != b->width || a->parameter != b->parameter ||
      a->detail != b->detail || a->args[0] != b->args[0] || a->args[1] != b->args[1] ||
      a->args[2] != b->args[2])
    return false;
  if (a->op == TERM_CONSTANT)
    return a->width <= 64 ? a->value.word == b->value.word : bits_equal(a->value, b->value);
  return (a->op != TERM_VARIABLE && a->op != TERM_APPLY) || a->variable == b->variable;
}

static Term *find_slot(const Terms *terms, const TermNode *node) {
  for (uint32_t slot = hash_node(node);; slot++) {
    Term *entry = &terms->table[slot & (terms->table_size - 1)];
    if (!*entry || same_node(*entry, node))
      return entry;
  }
}

static void grow_table(Terms *terms) {
  terms->table_size *= 4;
  terms->table = ARENA_ARRAY(terms->arena, Term, terms->table_size);
  LIST_EACH (node, terms->nodes)
    *find_slot(terms, *node) = *node;
}

Term term_intern(TermNode *shape) {
  Terms *terms = shape->store;
  Term *slot = find_slot(terms, shape);
  if (*slot)
    return *slot;
  if (terms->on_limit && terms->nodes.count >= terms->limit)
    longjmp(*terms->on_limit, 1);
  shape->id = terms->nodes.count;
  shape->mentions =
      shape->op == TERM_VARIABLE || shape->op == TERM_APPLY ? (uint8_t)shape->variable->kind : 0;
  for (uint32_t i = 0; i < shape->arity; i++)
    shape->mentions |= shape->args[i]->mentions;
  if (shape->op == TERM_CONSTANT && shape->width > 64)
    shape->value = bits_copy(terms->arena, shape->value);
  Term term = *slot = ARENA_COPY(terms->arena, shape, 1);
  LIST_PUSH(terms->arena, terms->nodes, term);
  if (2 * terms->nodes.count > terms->table_size)
    grow_table(terms);
  return term;
}

static const Variable *add_variable(Terms *terms, Variable description) {
  description.index = terms->variables.count;
  LIST_PUSH(terms->arena, terms->variables, ARENA_COPY(terms->arena, &description, 1));
  return LIST_LAST(terms->variables);
}

Term term_variable(Terms *terms, Variable description) {
  if (terms->draw && description.kind == VARIABLE_INPUT)
    return term_constant(terms, terms->draw(terms->draw_context, &description, (Term[3]){0}));
  return term_intern(&(TermNode){.op = TERM_VARIABLE,
                                 .width = description.width,
                                 .store = terms,
                                 .variable = add_variable(terms, description)});
}

const Variable *term_function(Terms *terms, Variable description) {
  description.kind = VARIABLE_INPUT;
  return add_variable(terms, description);
}

Term term_apply(const Variable *function, Term a, Term b, Term c) {
  Terms *terms = a->store;
  if (terms->draw && !(a->mentions | (b ? b->mentions : 0) | (c ? c->mentions : 0)))
    return term_constant(terms, terms->draw(terms->draw_context, function, (Term[]){a, b, c}));
  terms->left_undrawn = terms->draw;
  return term_intern(&(TermNode){.op = TERM_APPLY,
                                 .width = function->width,
                                 .arity = c   ? 3
                                          : b ? 2
                                              : 1,
                                 .args = {a, b, c},
                                 .store = a->store,
                                 .variable = function});
}

Term term_constant(Terms *terms, Bits value) {
  return term_intern(
      &(TermNode){.op = TERM_CONSTANT, .width = value.width, .store = terms, .value = value});
}

Term term_int(Terms *terms, uint32_t width, int64_t value) {
  return width <= 64 ? term_word(terms, width, (uint64_t)value)
                     : term_constant(terms, bits_from_int(terms->arena, width, value));
}

Term term_word(Terms *terms, uint32_t width, uint64_t value) {
  if (width > 64)
    return term_constant(terms, bits_from_word(terms->arena, width, value));
  value &= width_mask(width);
  Term *recent = &terms->recent_words[(value + UINT64_C(67) * width) * 0x9e3779b97f4a7c15U >> 58];
  if (!*recent || (*recent)->width != width || (*recent)->value.word != value)
    *recent = term_constant(terms, (Bits){.width = width, .word = value});
  return *recent;
}

Term term_signed_min(Term like) {
  return term_constant(like->store,
                       bits_power_of_two(like->store->arena, like->width, like->width - 1));
}

Term term_signed_max(Term like) {
  return term_constant(like->store,
                       bits_low_mask(like->store->arena, like->width, like->width - 1));
}

#define OPERATOR_NAME(name, arity) #name,
const char *term_operator_name(TermOperator op) {
  static const char *const names[] = {TERM_OPERATORS(OPERATOR_NAME)};
  return names[op];
}
