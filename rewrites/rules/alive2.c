// A rule as a generic proof for Alive2. Constants become parameters, and the terms of the constant
// expressions become instructions, guarded so that like the terms they are defined everywhere.
#include "rewrites/rules/instance.h"

#include "oracle/ir/verify.h"
#include "oracle/print/print.h"
#include "oracle/term/walk.h"
#include "rewrites/rules/build.h"
#include "rewrites/rules/functions.h"

static const uint32_t customary[] = {8, 16, 32, 64, 128}; // widths, tried before 1 to 63
enum { MOST_TYPINGS = 20000, FEW_WIDTHS = COUNT_OF(customary), ALL_WIDTHS = FEW_WIDTHS + 63 };

typedef struct {
  Arena *arena;
  Builder builder;
  RuleScope scope;
  Term *variables; // by node
  TermMap values;  // the ValueId of each term
} Emitter;

static Instr *emit(Emitter *emitter, const char *name, uint32_t width, ValueId a, ValueId b,
                   ValueId c) {
  const OpInfo *op = op_named(arena_format(emitter->arena, "llvm.%s", name));
  Function *function = emitter->builder.function;
  Instr *instr =
      instr_new(function, op, (ValueId[]){a, b, c}, (uint32_t)strcspn(op->signature, ">"));
  instr_add_result(function, instr, type_int(width), NULL);
  LIST_PUSH(emitter->arena, emitter->builder.instrs, instr);
  return instr;
}

static ValueId value_of_term(Emitter *emitter, Term term);

static ValueId emit_terms(Emitter *emitter, const char *name, uint32_t width, Term a, Term b,
                          Term c) {
  ValueId first = value_of_term(emitter, a);
  ValueId second = b ? value_of_term(emitter, b) : NO_VALUE;
  ValueId third = c ? value_of_term(emitter, c) : NO_VALUE;
  return instr_result(emit(emitter, name, width, first, second, third));
}

static ValueId emit_comparison(Emitter *emitter, Term term, bool negated) {
  ValueId result = emit_terms(emitter, "icmp", 1, term->args[0], term->args[1], NULL);
  value_of(emitter->builder.function, result)->instr->predicate =
      term->op == TERM_EQ    ? (negated ? ICMP_NE : ICMP_EQ)
      : term->op == TERM_ULT ? (negated ? ICMP_UGE : ICMP_ULT)
                             : (negated ? ICMP_SGE : ICMP_SLT);
  return result;
}

// A division by zero is ruled out or is not reached, and the minimum by -1 is the minimum by 1.
static ValueId emit_division(Emitter *emitter, const char *name, Term term) {
  Term a = term->args[0], b = term->args[1];
  Term is_bad = term_equals(b, 0);
  if (term->op == TERM_SDIV || term->op == TERM_SREM)
    is_bad = term_or(is_bad, term_and(term_eq(a, term_signed_min(a)), term_equals(b, -1)));
  return emit_terms(emitter, name, term->width, a, term_ite(is_bad, term_like(b, 1), b), NULL);
}

static ValueId emit_shift(Emitter *emitter, const char *name, Term term) {
  Term a = term->args[0];
  Term fits = term_below(term->args[1], term->width);
  ValueId shifted = emit_terms(emitter, name, term->width, a, term->args[1], NULL);
  if (term_is_true(fits))
    return shifted;
  ValueId condition = value_of_term(emitter, fits);
  ValueId rest =
      value_of_term(emitter, term->op == TERM_ASHR ? term_ashr(a, term_like(a, term->width - 1))
                                                   : term_like(a, 0));
  return instr_result(emit(emitter, "select", term->width, condition, shifted, rest));
}

// The high half of a product, or its overflow, through the whole product.
static Term expanded(Term term) {
  Term a = term->args[0], b = term->args[1];
  bool is_signed = term->op == TERM_SMULH || term->op == TERM_SMULO;
  uint32_t twice = 2 * a->width;
  Term product = term_mul(term_resize(a, twice, is_signed), term_resize(b, twice, is_signed));
  if (term->op == TERM_UMULH || term->op == TERM_SMULH)
    return term_extract(product, a->width, a->width);
  return term_ne(product, term_resize(term_trunc(product, a->width), twice, is_signed));
}

static bool is_comparison(Term term) {
  return term->op == TERM_EQ || term->op == TERM_ULT || term->op == TERM_SLT;
}

static ValueId emit_term(Emitter *emitter, Term term) {
  static const char *const names[TERM_OPERATOR_COUNT] = {
      [TERM_AND] = "and",        [TERM_OR] = "or",
      [TERM_XOR] = "xor",        [TERM_ADD] = "add",
      [TERM_SUB] = "sub",        [TERM_MUL] = "mul",
      [TERM_UDIV] = "udiv",      [TERM_UREM] = "urem",
      [TERM_SDIV] = "sdiv",      [TERM_SREM] = "srem",
      [TERM_SHL] = "shl",        [TERM_LSHR] = "lshr",
      [TERM_ASHR] = "ashr",      [TERM_CTPOP] = "intr.ctpop",
      [TERM_CTLZ] = "intr.ctlz", [TERM_CTTZ] = "intr.cttz",
      [TERM_ITE] = "select",     [TERM_ZEXT] = "zext",
      [TERM_SEXT] = "sext"};
  const char *name = names[term->op];
  if (term_is_constant(term))
    return function_add_constant(emitter->builder.function,
                                 constant_bits(emitter->arena, type_int(term->width), term->value));
  Term a = term->args[0];
  if (is_comparison(term))
    return emit_comparison(emitter, term, false);
  if (term->op == TERM_NOT)
    return is_comparison(a) ? emit_comparison(emitter, a, true)
                            : emit_terms(emitter, "xor", term->width, a, term_like(a, -1), NULL);
  if (term->op == TERM_EXTRACT)
    return emit_terms(emitter, "trunc", term->width, term_lshr(a, term_like(a, term->parameter)),
                      NULL, NULL);
  if (term->op >= TERM_UDIV && term->op <= TERM_SREM)
    return emit_division(emitter, name, term);
  if (term->op >= TERM_SHL && term->op <= TERM_ASHR)
    return emit_shift(emitter, name, term);
  if (term->op == TERM_CTLZ || term->op == TERM_CTTZ)
    return emit_terms(emitter, name, term->width, a, term_bool(term->store, false), NULL);
  return name ? emit_terms(emitter, name, term->width, a, term->args[1], term->args[2])
              : value_of_term(emitter, expanded(term));
}

static ValueId remember(Emitter *emitter, Term term, ValueId value) {
  term_map_put(emitter->arena, &emitter->values, term, ARENA_COPY(emitter->arena, &value, 1));
  return value;
}

static ValueId value_of_term(Emitter *emitter, Term term) {
  const ValueId *known = term_map_get(&emitter->values, term);
  return known ? *known : remember(emitter, term, emit_term(emitter, term));
}

static ValueId constant_operand(void *context, const RuleNode *node, const Type *type) {
  Emitter *emitter = context;
  Term term = rule_evaluate(&emitter->scope, node).value;
  return term_is_constant(term)
             ? function_add_constant(emitter->builder.function,
                                     constant_bits(emitter->arena, type, term->value))
             : value_of_term(emitter, term);
}

static void mark_noundef(const Emitter *emitter, const RuleNode *node) {
  Function *function = emitter->builder.function;
  ValueId parameter =
      *(const ValueId *)term_map_get(&emitter->values, emitter->variables[node->id]);
  attributes_edit_parameter(emitter->arena, &function->attributes, parameter)->flags |=
      VALUE_NOUNDEF;
}

// Counts of uses have no bearing on a proof, and `noundef` becomes an attribute.
static Term parameter_leaf(const RuleScope *scope, const RuleNode *node, uint32_t width) {
  (void)width;
  const Emitter *emitter = scope->context;
  if (node->kind != NODE_FUNCTION)
    return emitter->variables[node->id];
  if (rule_leaf_is_noundef(node))
    mark_noundef(emitter, node->args.items[0]);
  return term_bool(scope->terms, true);
}

// The parameters are the function's first values, so a ValueId is also a position.
static void bind_parameters(Emitter *emitter) {
  Builder *builder = &emitter->builder;
  emitter->values = (TermMap){0};
  LIST_EACH (slot, builder->rule->nodes) {
    const RuleNode *node = *slot;
    if (node->kind != NODE_INPUT && node->kind != NODE_CONSTANT)
      continue;
    const Type *type = builder->typing[node->types[0]];
    Term variable =
        term_variable(emitter->scope.terms, (Variable){VARIABLE_INPUT, type->width, node->name});
    emitter->variables[node->id] = variable;
    remember(emitter, variable,
             node->kind == NODE_INPUT
                 ? builder->values[node->id].items[0]
                 : function_add_parameter(builder->function, 0, type, node->name));
    if (node->kind == NODE_CONSTANT)
      mark_noundef(emitter, node);
  }
}

// Returns NULL if the typing does not verify, or the condition rules it out.
static Module *generic_proof(Arena *arena, const Rule *rule, Typing typing) {
  Module *module = module_new(arena, LANGUAGE_LLVM);
  Emitter emitter = {arena, .variables = ARENA_ARRAY(arena, Term, rule->nodes.count)};
  Builder *builder = &emitter.builder;
  *builder =
      (Builder){rule, typing, type_int(1), .constant = constant_operand, .context = &emitter};
  emitter.scope = (RuleScope){terms_new(arena), typing, 0, parameter_leaf, &emitter};
  for (int side = 0; side < 2; side++) {
    builder_begin_function(builder, module, side ? "tgt" : "src");
    bind_parameters(&emitter);
    Evaluation firing = rule_evaluate_firing(&emitter.scope, rule);
    Term assumed = term_and_not(firing.value, firing.traps);
    if (term_is_false(assumed))
      return NULL;
    if (side == 0 && !term_is_true(assumed))
      emit(&emitter, "intr.assume", 1, value_of_term(&emitter, assumed), 0, 0)->results.count = 0;
    builder_end_function(builder, build_side(builder, side ? rule->target : rule->source));
  }
  return module_verify(arena, module) ? NULL : module;
}

// Typing `number` of those that use the first `choices` widths, the customary ones first.
static bool numbered_typing(const Rule *rule, uint32_t number, uint32_t choices,
                            const Type **typing) {
  for (uint32_t i = 0; i < rule->types.count; i++) {
    const Type *types[MOST_TYPE_CHOICES] = {rule->types.items[i].fixed};
    if (!types[0]) {
      uint32_t choice = number % choices;
      number /= choices;
      uint32_t width = choice < FEW_WIDTHS ? customary[choice] : choice + 1 - FEW_WIDTHS;
      if (!rule_type_choices(rule, i, width, types))
        return false;
    }
    typing[i] = types[0];
  }
  return number == 0 && rule_admits(rule, typing);
}

const char *rule_print_alive2(FILE *out, const Rule *rule) {
  if (!rule->is_llvm)
    return "Alive2 takes only rules whose operations are all LLVM's";
  LIST_EACH (node, rule->nodes) {
    const RuleNode *first = (*node)->args.count ? (*node)->args.items[0] : *node;
    if ((*node)->kind == NODE_FUNCTION && (*node)->function->float_meaning &&
        rule_type_is_float(rule, first->types[0]))
      return "it computes with float constants";
  }
  const Type *typing[LIMIT_RULE_NODES * SIGNATURE_MOST_TYPES];
  Arena arena = {0};
  const Module *module = NULL;
  for (uint32_t i = 0; !module && i < 2 * MOST_TYPINGS; i++) {
    arena_reset(&arena);
    if (numbered_typing(rule, i % MOST_TYPINGS, i < MOST_TYPINGS ? FEW_WIDTHS : ALL_WIDTHS, typing))
      module = generic_proof(&arena, rule, typing);
  }
  if (module) {
    fprintf(out, "; %s: %s\n", rule->name, rule_summary(&arena, rule));
    print_llvm(out, module);
  }
  arena_free(&arena);
  return module ? NULL : "no types of up to 64 bits suit the rule and its condition";
}
