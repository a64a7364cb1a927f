#include "fuzz/generate/probes.h"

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
                           Decisions *decisions, bool floats_first, uint32_t lanes) {
  Module *module = module_new(arena, plain->language);
  Builder builder = {plain, decisions, cursor_at_end(add_subject(module), 0), .budget = 1};
  builder.style.lanes[floats_first] = type_int(32);
  builder.style.lanes[!floats_first] = type_float(FLOAT_SINGLE);
  builder.style.shape =
      lanes ? type_vector(builder.style.lanes[0], lanes, false) : builder.style.lanes[0];
  builder.style.branches = true;
  ValueId value = build_operation(&builder, word, NULL, 0);
  if (value == NO_VALUE)
    return NULL;
  add_return(&builder.at, &value, 1);
  return module;
}

static bool is_plain_type(const Type *type, uint32_t lanes) {
  return type_scalar(type)->sign == SIGNLESS && type_scalar(type)->width != 16 &&
         (type->kind != TYPE_VECTOR || type->count == 2 || type->count == MAX(4, lanes));
}

static bool has_plain_types(const Function *function, uint32_t lanes) {
  LIST_EACH (value, function->values)
    if (!is_plain_type(value->type, lanes))
      return false;
  return true;
}

// What a probe's instruction must be like.
typedef struct {
  uint32_t flag;
  uint32_t predicates; // a bit for each that will do; 0 for any
  bool (*shows)(const Function *function, const Instr *instr); // may be NULL
  uint32_t lanes;                                              // of its first operand; 0 for any
} Want;

static bool satisfies(const Function *function, const Instr *instr, Want want) {
  return (!want.predicates || want.predicates >> instr->predicate & 1) &&
         (!want.lanes || operand_type(function, instr, 0)->count == want.lanes) &&
         (!want.shows || want.shows(function, instr));
}

// An operation that the table does not describe is sought in its own generator's programs.
static Module *program_with(Arena *arena, const Vocabulary *plain, const Word *word, Want want) {
  Arena scratch = {0};
  Module *program = NULL;
  for (uint32_t attempt = 0; !program && attempt < ATTEMPTS; attempt++) {
    Decisions decisions = decisions_from_seed(0, attempt);
    arena_reset(&scratch);
    program = word->weight ? build_alone(&scratch, plain, word, &decisions, attempt % 2, want.lanes)
                           : generate_program(&scratch, plain, &decisions);
    const Function *subject = program ? program_subject(program) : NULL;
    Instr *instr =
        subject && has_plain_types(subject, want.lanes) ? find_instr(subject, word->op) : NULL;
    if (instr)
      instr->flags = want.flag;
    bool serves = instr && satisfies(subject, instr, want) && !module_verify(&scratch, program);
    program = serves ? module_copy(arena, program) : NULL;
  }
  arena_free(&scratch);
  return program;
}

static void add_probe(Arena *arena, Probes *probes, Probe probe) {
  if (probe.program)
    LIST_PUSH(arena, *probes, probe);
}

// Tools come to take vectors, or longer ones, for one operation at a time.
static void probe_shapes(Arena *arena, const Vocabulary *plain, const Word *bare, Probes *probes) {
  const OpInfo *op = bare->op;
  if (!bare->weight || op->form != FORM_PLAIN || op->signature[0] != 'T' ||
      !(op->types & TYPES_VECTOR) || !(plain->features & FEATURE_VECTORS))
    return;
  bool takes_scalars = op->types & TYPES_SCALAR;
  uint32_t lanes = takes_scalars ? 2 : 8;
  add_probe(arena, probes,
            (Probe){program_with(arena, plain, bare, (Want){.lanes = lanes}),
                    arena_format(arena, "%s on %u lanes", op->name, lanes), op,
                    .shape = takes_scalars ? SHAPE_VECTOR : SHAPE_LONG_VECTOR});
}

static bool skips_all_lanes(const Function *function, const Instr *instr) {
  return bits_low_word(operand_constant(function, instr, 2)->bits) ==
         operand_type(function, instr, 0)->count;
}

static void probe_word(Arena *arena, const Vocabulary *plain, const Word *word, Probes *probes) {
  const OpInfo *op = word->op;
  Word bare = {op, 0, word->weight};
  bool has_kinds = op->predicates && op->form == FORM_CUSTOM;
  Want want = {.predicates = has_kinds};
  // Before 22, LLVM takes this for its one splice, which goes left and refuses this offset.
  if (strstr(op->name, "vector.splice.right"))
    want.shows = skips_all_lanes;
  if (word->weight)
    add_probe(arena, probes, (Probe){program_with(arena, plain, &bare, want), op->name, op});
  else if (!(plain->features & FEATURE_MEMORY))
    return;
  probe_shapes(arena, plain, &bare, probes);
  for (uint32_t kind = 1; has_kinds && kind < op->predicates->count; kind++)
    add_probe(arena, probes,
              (Probe){program_with(arena, plain, &bare, (Want){.predicates = 1U << kind}),
                      arena_format(arena, "%s %s", op->name, op->predicates->names[kind]), op,
                      .predicates = 1U << kind});
  // Tools gain the fast-math flags of an operation all at once.
  for (uint32_t rest = word->flags; rest;) {
    uint32_t flag = rest & -rest;
    uint32_t group = flag & FLAGS_FAST_MATH ? rest & FLAGS_FAST_MATH : flag;
    rest &= ~group;
    add_probe(arena, probes,
              (Probe){program_with(arena, plain, &bare, (Want){flag}),
                      arena_format(arena, "%s %s", op->name, flag_name(flag)), op, group});
  }
}

static bool has_dynamic_position(const Function *function, const Instr *instr) {
  (void)function;
  return instr->immediates.items[0] == DYNAMIC;
}

static bool has_poison_position(const Function *function, const Instr *instr) {
  (void)function;
  return instr->immediates.items[0] == -1;
}

static bool counts_in_integers(const Function *function, const Instr *instr) {
  return operand_type(function, instr, 0) != type_index();
}

// The features that are forms of one operation.
static void probe_forms(Arena *arena, const Vocabulary *vocabulary, const Vocabulary *plain,
                        Probes *probes) {
  const struct {
    Feature feature;
    const char *description;
    const Word *word;
    Want want;
  } rows[] = {
      {FEATURE_DYNAMIC_POSITIONS,
       "dynamic positions",
       vocabulary_word(vocabulary, op_named("vector.insert")),
       {.shows = has_dynamic_position}},
      {FEATURE_POISON_POSITIONS,
       "poison positions",
       vocabulary_form(vocabulary, FORM_SHUFFLE),
       {.shows = has_poison_position}},
      {FEATURE_INTEGER_LOOPS,
       "loops on integers",
       vocabulary_word(vocabulary, op_named("scf.for")),
       {.shows = counts_in_integers}},
  };
  for (uint32_t i = 0; i < COUNT_OF(rows); i++) {
    Vocabulary richer = *plain;
    richer.features |= rows[i].feature;
    if (vocabulary->features & rows[i].feature && rows[i].word)
      add_probe(arena, probes,
                (Probe){program_with(arena, &richer, &(Word){rows[i].word->op, .weight = 1},
                                     rows[i].want),
                        rows[i].description, .feature = rows[i].feature});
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
      {FEATURE_ROWS, "vectors of two dimensions", type_vector(pair, 2, false)},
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
  plain.read = NULL;
  LIST_UNSHARE(arena, plain.words);
  LIST_EACH (word, plain.words)
    *word = (Word){word->op};
  Probes probes = {0};
  if (!vocabulary->weight && !(vocabulary->features & FEATURE_MEMORY))
    return probes;
  probe_features(arena, vocabulary, &probes);
  probe_forms(arena, vocabulary, &plain, &probes);
  LIST_EACH (word, vocabulary->words)
    probe_word(arena, &plain, word, &probes);
  return probes;
}

void vocabulary_drop(Vocabulary *vocabulary, const Probe *refused) {
  vocabulary->features &= ~refused->feature;
  const Word *word = vocabulary_word(vocabulary, refused->op);
  if (!word)
    return;
  uint32_t position = (uint32_t)(word - vocabulary->words.items);
  vocabulary->words.items[position].flags &= ~refused->flags;
  vocabulary->words.items[position].refused_predicates |= refused->predicates;
  vocabulary->words.items[position].refused_shapes |= refused->shape;
  if (!refused->flags && !refused->predicates && !refused->shape)
    LIST_REMOVE(vocabulary->words, position);
  vocabulary_add_up(vocabulary);
}
