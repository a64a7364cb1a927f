// The tiny programs that find out what a tool can parse (vocabulary.h).
#include "fuzz/generate/generate.h"
#include "fuzz/generate/parts.h"
#include "oracle/ir/verify.h"

enum {
  ATTEMPTS = 200,
  // An operation's probe needs no others, so that a refusal is the operation's own fault.
  BASIC_FEATURES = FEATURE_VECTORS | FEATURE_STRUCTS | FEATURE_FLOATS | FEATURE_MEMORY,
};

static Instr *find_instr(const Function *function, const OpInfo *op) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->op == op)
        return *instr;
  return NULL;
}

// One operation on parameters, of the plainest types that it takes.
static Module *build_alone(Arena *arena, const Vocabulary *plain, const Word *word,
                           Decisions *decisions, bool floats_first) {
  Module *module = module_new(arena, plain->language);
  Builder builder = {plain, decisions, cursor_at_end(add_subject(module), 0), .budget = 1};
  builder.style.lanes[floats_first] = type_int(32);
  builder.style.lanes[!floats_first] = type_float(FLOAT_SINGLE);
  builder.style.shape = builder.style.lanes[0];
  builder.style.branches = true;
  ValueId value = build_operation(&builder, word, NULL, 0);
  if (value == NO_VALUE)
    return NULL;
  add_return(&builder.at, &value, 1);
  return module;
}

static bool is_plain_type(const Type *type) {
  return type_scalar(type)->sign == SIGNLESS &&
         (type->kind != TYPE_VECTOR || type->count == 2 || type->count == 4);
}

static bool has_plain_types(const Function *function) {
  LIST_EACH (value, function->values)
    if (!is_plain_type(value->type))
      return false;
  return true;
}

// An operation that the table does not describe is sought in its own generator's programs.
static Module *program_with(Arena *arena, const Vocabulary *plain, const Word *word,
                            uint32_t flag) {
  for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
    Decisions decisions = decisions_from_seed(0, attempt);
    Arena scratch = {0};
    Module *program = word->weight ? build_alone(&scratch, plain, word, &decisions, attempt % 2)
                                   : generate_program(&scratch, plain, &decisions);
    const Function *subject = program ? program_subject(program) : NULL;
    Instr *instr = subject && has_plain_types(subject) ? find_instr(subject, word->op) : NULL;
    if (instr)
      instr->flags = flag;
    program = instr && !module_verify(&scratch, program) ? module_copy(arena, program) : NULL;
    arena_free(&scratch);
    if (program)
      return program;
  }
  return NULL;
}

static void probe_word(Arena *arena, const Vocabulary *plain, const Word *word, Probes *probes) {
  const OpInfo *op = word->op;
  Word bare = {op, 0, word->weight};
  Module *program = word->weight ? program_with(arena, plain, &bare, 0) : NULL;
  if (program)
    LIST_PUSH(arena, *probes, (Probe){program, op->name, op});
  if (!word->weight && !(plain->features & FEATURE_MEMORY))
    return;
  // Tools gain the fast-math flags of an operation all at once.
  for (uint32_t rest = word->flags; rest;) {
    uint32_t flag = rest & -rest;
    uint32_t group = flag & FLAGS_FAST_MATH ? rest & FLAGS_FAST_MATH : flag;
    rest &= ~group;
    program = program_with(arena, plain, &bare, flag);
    if (program)
      LIST_PUSH(
          arena, *probes,
          (Probe){program, arena_format(arena, "%s %s", op->name, flag_name(flag)), op, group});
  }
}

// A function that returns a constant, or else its parameter.
static Module *returning(Arena *arena, Language language, const Type *type,
                         const Constant *constant, ValueAttributes attributes) {
  Module *module = module_new(arena, language);
  Function *function = add_subject(module);
  ValueId value = constant ? function_add_constant(function, constant)
                           : function_add_parameter(function, 0, type, NULL);
  if (!constant)
    *attributes_edit_parameter(arena, &function->attributes, 0) = attributes;
  Cursor at = cursor_at_end(function, 0);
  add_return(&at, &value, 1);
  return module;
}

static void probe_features(Arena *arena, const Vocabulary *vocabulary, Probes *probes) {
  const Type *i32 = type_int(32);
  const Type *pair = type_vector(i32, 2, false);
  const Type *scalable = type_vector(i32, 2, true);
  const Constant *lanes[] = {constant_int(arena, i32, 1), constant_poison(arena, i32)};
  Range range = {bits_from_word(arena, 32, 0), bits_from_word(arena, 32, 8)};
  const struct {
    Feature feature;
    const char *description;
    const Type *type;
    const Constant *constant;
    ValueAttributes attributes;
  } rows[] = {
      {FEATURE_VECTORS, "vectors", pair},
      {FEATURE_SCALABLE, "scalable vectors", scalable, constant_int(arena, scalable, 1)},
      {FEATURE_STRUCTS, "structs",
       type_struct(vocabulary->dialect->family, (const Type *[]){i32, i32}, 2)},
      {FEATURE_FLOATS, "floats", type_float(FLOAT_SINGLE)},
      {FEATURE_ODD_WIDTHS, "odd widths", type_int(5)},
      {FEATURE_POISON, "poison", i32, constant_poison(arena, i32)},
      {FEATURE_UNDEF, "undef", i32, constant_undef(arena, i32)},
      {FEATURE_POISON_LANES, "poison lanes", pair, constant_composite(arena, pair, lanes)},
      {FEATURE_NOUNDEF, "noundef", i32, NULL, {.flags = VALUE_NOUNDEF}},
      {FEATURE_RANGE,
       "range",
       i32,
       NULL,
       {.range_count = 1, .ranges = ARENA_COPY(arena, &range, 1)}},
      {FEATURE_NOFPCLASS, "nofpclass", type_float(FLOAT_SINGLE), NULL, {.nofpclass = 3}},
  };
  for (uint32_t i = 0; i < COUNT_OF(rows); i++)
    if (vocabulary->features & rows[i].feature)
      LIST_PUSH(arena, *probes,
                (Probe){returning(arena, vocabulary->language, rows[i].type, rows[i].constant,
                                  rows[i].attributes),
                        rows[i].description, .feature = rows[i].feature});
}

Probes vocabulary_probes(Arena *arena, const Vocabulary *vocabulary) {
  Vocabulary plain = *vocabulary;
  plain.features &= BASIC_FEATURES;
  plain.weight = 0;
  LIST_UNSHARE(arena, plain.words);
  LIST_EACH (word, plain.words)
    *word = (Word){word->op};
  Probes probes = {0};
  if (!vocabulary->weight && !(vocabulary->features & FEATURE_MEMORY))
    return probes;
  probe_features(arena, vocabulary, &probes);
  LIST_EACH (word, vocabulary->words)
    probe_word(arena, &plain, word, &probes);
  return probes;
}
