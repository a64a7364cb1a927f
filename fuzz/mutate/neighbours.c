// Each kind of move is a row: how many choices it has at a place, and how to make one. A move need
// not keep the program valid, since the result is verified as a mutant is.
#include "fuzz/mutate/neighbours.h"

#include "fuzz/mutate/mutations.h"
#include "fuzz/reduce/edits.h"
#include "oracle/ir/edit.h"
#include "oracle/ir/signature.h"
#include "oracle/term/reference.h"

#include <math.h>

typedef struct {
  Site site;
  uint32_t operand;
} Place;

static Arena *arena_of(const Place *place) { return function_arena(place->site.function); }

static ValueId *operand_at(const Place *place) {
  return &place->site.instr->operands.items[place->operand];
}

static const Type *type_at(const Place *place) {
  return value_type(place->site.function, *operand_at(place));
}

static const Constant *constant_at(const Place *place) {
  const Constant *constant = value_of(place->site.function, *operand_at(place))->constant;
  return constant && type_scalar(constant->type)->width ? constant : NULL;
}

static bool may(const Place *place, Feature feature) {
  return place->site.vocabulary->features & feature;
}

static bool set_constant(const Place *place, const Constant *constant) {
  if (constant)
    *operand_at(place) = function_add_constant(place->site.function, constant);
  return constant;
}

static uint32_t free_flags(const Place *place) {
  const Instr *instr = place->site.instr;
  const Word *word = vocabulary_word(place->site.vocabulary, instr->op);
  if (!word || instr->op->form == FORM_CALL || !instr->operands.count)
    return 0;
  const Type *last = operand_type(place->site.function, instr, instr->operands.count - 1);
  uint32_t useless = type_scalar(last)->kind == TYPE_FLOAT ? FLAGS_LOOSE : FLAGS_FAST_MATH;
  return (word->flags & ~useless) | instr->flags;
}

// Each flag, and then all at once.
static uint32_t count_flags(const Place *place) {
  uint32_t count = (uint32_t)__builtin_popcount(free_flags(place));
  return count + (count > 1);
}

static bool toggle_flag(const Place *place, uint32_t choice) {
  uint32_t rest = free_flags(place);
  for (; choice; choice--)
    rest &= rest - 1;
  uint32_t *flags = &place->site.instr->flags;
  *flags = rest ? *flags ^ (rest & -rest) : *flags ? 0 : free_flags(place);
  return true;
}

static uint32_t count_predicates(const Place *place) {
  const Predicates *predicates = place->site.instr->op->predicates;
  return predicates ? predicates->count : 0;
}

static bool set_predicate(const Place *place, uint32_t choice) {
  const Word *word = vocabulary_word(place->site.vocabulary, place->site.instr->op);
  place->site.instr->predicate = choice;
  return word && word_has_predicate(word, choice);
}

// The operations that could stand in its place, and are at least half as usual. With `choice`
// past their number, it returns NULL and has counted them.
static const Word *find_sibling(const Place *place, uint32_t choice, uint32_t *count) {
  const OpInfo *op = place->site.instr->op;
  const Word *own = vocabulary_word(place->site.vocabulary, op);
  LIST_EACH (word, place->site.vocabulary->words)
    if (own && op->signature && word != own && word->weight && 2 * word->weight >= own->weight &&
        word->op->signature && strcmp(word->op->signature, op->signature) == 0 &&
        word->op->types & op->types & (TYPES_INT | TYPES_INDEX | TYPES_FLOAT) &&
        word->op->relation == op->relation && (*count)++ == choice)
      return word;
  return NULL;
}

static uint32_t count_siblings(const Place *place) {
  uint32_t count = 0;
  find_sibling(place, UINT32_MAX, &count);
  return count;
}

static bool set_sibling(const Place *place, uint32_t choice) {
  const Word *word = find_sibling(place, choice, &(uint32_t){0});
  Instr *instr = place->site.instr;
  instr->op = word->op;
  instr->flags &= word->flags;
  instr->attributes = NULL;
  return true;
}

// A fold that serves several operations may forget the flags of one.
static bool set_flagged_sibling(const Place *place, uint32_t choice) {
  set_sibling(place, choice);
  uint32_t flags = free_flags(place);
  bool is_new = flags != place->site.instr->flags;
  place->site.instr->flags = flags;
  return is_new;
}

static uint32_t count_mask_changes(const Place *place) {
  const Instr *instr = place->site.instr;
  return instr->op->form == FORM_SHUFFLE ? 3 * MIN(instr->immediates.count, 4) : 0;
}

// No lane, the next one, or the same one of the other operand.
static bool change_mask(const Place *place, uint32_t choice) {
  int64_t lanes = (int64_t)operand_type(place->site.function, place->site.instr, 0)->count;
  int64_t *lane = &place->site.instr->immediates.items[choice / 3];
  *lane = choice % 3 == 0 ? -1 : (*lane + (choice % 3 == 1 ? 1 : lanes)) % (2 * lanes);
  return *lane >= 0 || may(place, FEATURE_POISON_POSITIONS);
}

static uint32_t count_promises(const Place *place) {
  return place->site.function->module->language == LANGUAGE_LLVM ? 4 : 0;
}

static bool add_promise(const Place *place, uint32_t choice) {
  (void)choice; // it seeds the decisions
  return mutate_promise(&place->site);
}

static uint32_t count_swaps(const Place *place) {
  return place->operand > 0 &&
         type_at(place) ==
             operand_type(place->site.function, place->site.instr, place->operand - 1);
}

static bool swap_operands(const Place *place, uint32_t choice) {
  (void)choice;
  ValueId *pair = operand_at(place) - 1;
  ValueId first = pair[0];
  pair[0] = pair[1];
  pair[1] = first;
  return true;
}

enum { EDGES = 12 };

static Bits edge_of_integer(Arena *arena, Bits old, uint32_t choice) {
  uint32_t width = old.width;
  Bits one = bits_from_word(arena, width, 1);
  Bits ones = bits_from_int(arena, width, -1);
  const Bits edges[EDGES] = {bits_from_word(arena, width, 0),
                             bits_binary(arena, TERM_ADD, old, one),
                             ones,
                             bits_binary(arena, TERM_SUB, old, one),
                             one,
                             bits_power_of_two(arena, width, width - 1),
                             bits_low_mask(arena, width, width - 1),
                             bits_binary(arena, TERM_MUL, old, ones),
                             bits_binary(arena, TERM_XOR, old, ones),
                             bits_binary(arena, TERM_ADD, old, old),
                             bits_binary(arena, TERM_LSHR, old, one),
                             bits_from_word(arena, width, width - 1)};
  return edges[choice];
}

static const Constant *edge_of_scalar(Arena *arena, const Constant *old, uint32_t choice) {
  const Type *type = old->type;
  Bits bits = old->kind == CONSTANT_BITS ? old->bits : bits_from_word(arena, type->width, 0);
  if (type->kind != TYPE_FLOAT)
    return constant_bits(arena, type, edge_of_integer(arena, bits, choice));
  double value = float_to_double(type->format, bits_low_word(bits));
  const double edges[EDGES] = {0.0, value + 1, -0.0,     -value,    1,         -1,
                               NAN, -NAN,      INFINITY, -INFINITY, 2 * value, value / 2};
  return constant_bits(
      arena, type,
      bits_from_word(arena, type->width, float_from_double(type->format, edges[choice])));
}

// Changes one lane, or with UINT32_MAX all. A choice past the edges is poison, and then undef.
static const Constant *edge_of(const Place *place, const Constant *old, uint32_t lane,
                               uint32_t choice) {
  Arena *arena = arena_of(place);
  const Type *type = old->type;
  if (type->kind != TYPE_VECTOR && choice < EDGES)
    return edge_of_scalar(arena, old, choice);
  if (type->kind != TYPE_VECTOR)
    return choice == EDGES ? constant_poison(arena, type) : constant_undef(arena, type);
  if (type->scalable)
    return constant_splat(arena, type, edge_of(place, constant_member(arena, old, 0), 0, choice));
  const Constant **members = ARENA_ARRAY(arena, const Constant *, type->count);
  for (uint32_t i = 0; i < type->count; i++) {
    members[i] = constant_member(arena, old, i);
    if (lane == i || lane == UINT32_MAX)
      members[i] = edge_of(place, members[i], lane, choice);
  }
  return constant_composite(arena, type, members);
}

static uint32_t count_edges(const Place *place) {
  return !constant_at(place) ? 0 : type_scalar(type_at(place))->width == 1 ? 2 : EDGES;
}

static bool set_edge(const Place *place, uint32_t choice) {
  return set_constant(place, edge_of(place, constant_at(place), UINT32_MAX, choice));
}

static const uint32_t odd_lanes[] = {0, 1, 2, EDGES, EDGES + 1};

static uint32_t count_odd_lanes(const Place *place) {
  if (!constant_at(place) || type_at(place)->scalable || !may(place, FEATURE_VECTORS))
    return 0;
  return (type_at(place)->kind == TYPE_VECTOR ? 2 : 1) * COUNT_OF(odd_lanes);
}

// A scalar program first becomes one on two lanes.
static bool set_odd_lane(const Place *place, uint32_t choice) {
  uint32_t edge = odd_lanes[choice % COUNT_OF(odd_lanes)];
  if (edge >= EDGES && !(may(place, FEATURE_POISON_LANES) &&
                         may(place, edge == EDGES ? FEATURE_POISON : FEATURE_UNDEF)))
    return false;
  if (type_at(place)->kind != TYPE_VECTOR &&
      !retype_shape(place->site.function, type_int(1), type_vector(type_int(1), 2, false)))
    return false;
  uint32_t lane = choice < COUNT_OF(odd_lanes) ? (uint32_t)type_at(place)->count - 1 : 0;
  return set_constant(place, edge_of(place, constant_at(place), lane, edge));
}

// The latest values of its type, parameters and constants among them, and then a new parameter.
enum { MOST_OTHER_VALUES = 3 };

static ValueId other_value(const Place *place, uint32_t choice) {
  const Function *function = place->site.function;
  const Instr *instr = place->site.instr;
  ValueId end = instr->results.count ? instr_result(instr) : function->values.count;
  for (ValueId value = end; value-- > 0;)
    if (value != *operand_at(place) && value_type(function, value) == type_at(place) &&
        choice-- == 0)
      return value;
  return NO_VALUE;
}

static uint32_t count_other_values(const Place *place) {
  uint32_t count = 0;
  while (count < MOST_OTHER_VALUES && other_value(place, count) != NO_VALUE)
    count++;
  return place->site.instr->op->form == FORM_RETURN ? 0 : count + 1;
}

static bool set_other_value(const Place *place, uint32_t choice) {
  *operand_at(place) = choice
                           ? other_value(place, choice - 1)
                           : function_add_parameter(place->site.function, 0, type_at(place), NULL);
  return true;
}

static uint32_t count_if_computed(const Place *place) {
  return value_of(place->site.function, *operand_at(place))->instr != NULL;
}

static bool add_other_use(const Place *place, uint32_t choice) {
  (void)choice;
  return place->site.instr->op->form != FORM_RETURN && add_use(&place->site, *operand_at(place));
}

static bool is_first_of_its_type(const Place *place, const Type *(*view)(const Type *)) {
  const Function *function = place->site.function;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      for (uint32_t i = 0; i < (*instr)->operands.count; i++)
        if (type_scalar(operand_type(function, *instr, i))->width &&
            view(operand_type(function, *instr, i)) == view(type_at(place)))
          return *instr == place->site.instr && i == place->operand;
  return false;
}

static const uint32_t widths[] = {1, 2, 3, 8, 16, 32, 33, 64, 128};
static const FloatFormat formats[] = {FLOAT_HALF, FLOAT_SINGLE, FLOAT_DOUBLE};

static uint32_t count_widths(const Place *place) {
  const Type *lane = type_scalar(type_at(place));
  if (lane->width <= 1 || !is_first_of_its_type(place, type_scalar))
    return 0;
  return lane->kind == TYPE_FLOAT ? COUNT_OF(formats) : COUNT_OF(widths);
}

static bool set_width(const Place *place, uint32_t choice) {
  const Type *from = type_scalar(type_at(place));
  const Type *to =
      from->kind == TYPE_FLOAT ? type_float(formats[choice]) : type_int(widths[choice]);
  return (type_in_class(to, TYPES_SCALAR | TYPES_STANDARD | TYPES_BOOL | TYPES_FLOAT) ||
          may(place, FEATURE_ODD_WIDTHS)) &&
         vocabulary_takes(place->site.vocabulary, to) &&
         retype_lanes(place->site.function, from, to);
}

// A scalar, then one to three lanes, then a scalable vector.
enum { SHAPES = 5 };

static uint32_t count_shapes(const Place *place) {
  return type_scalar(type_at(place))->width && may(place, FEATURE_VECTORS) &&
                 is_first_of_its_type(place, type_bool_like)
             ? SHAPES - !may(place, FEATURE_SCALABLE)
             : 0;
}

static bool set_shape(const Place *place, uint32_t choice) {
  bool scalable = choice == SHAPES - 1;
  const Type *to = choice ? type_vector(type_int(1), scalable ? 2 : choice, scalable) : type_int(1);
  return vocabulary_takes(place->site.vocabulary, type_like(to, type_scalar(type_at(place)))) &&
         retype_shape(place->site.function, type_bool_like(type_at(place)), to);
}

static const struct {
  uint32_t (*count)(const Place *place);
  bool (*make)(const Place *place, uint32_t choice);
  bool is_of_operand;
} kinds[] = {
    {count_flags, toggle_flag},
    {count_predicates, set_predicate},
    {count_siblings, set_sibling},
    {count_siblings, set_flagged_sibling},
    {count_mask_changes, change_mask},
    {count_promises, add_promise},
    {count_swaps, swap_operands, true},
    {count_edges, set_edge, true},
    {count_odd_lanes, set_odd_lane, true},
    {count_other_values, set_other_value, true},
    {count_if_computed, add_other_use, true},
    {count_widths, set_width, true},
    {count_shapes, set_shape, true},
};

Moves program_moves(Arena *arena, const Module *program, const Vocabulary *vocabulary,
                    uint32_t most) {
  Moves moves = {0};
  Function *function = program_subject(program);
  Instrs instrs = function ? function_instrs(arena, function) : (Instrs){0};
  for (uint32_t i = 0; i < instrs.count; i++)
    for (uint16_t kind = 0; kind < (uint16_t)COUNT_OF(kinds); kind++) {
      Place place = {{function, instrs.items[i], .vocabulary = vocabulary}};
      uint32_t operands = kinds[kind].is_of_operand ? instrs.items[i]->operands.count : 1;
      for (; place.operand < MIN(operands, UINT16_MAX); place.operand++)
        for (uint32_t choice = 0, count = kinds[kind].count(&place); choice < count; choice++)
          LIST_PUSH(arena, moves, (Move){kind, (uint16_t)place.operand, i, choice});
    }
  for (uint32_t i = 0; moves.count > most && i < most; i++)
    moves.items[i] = moves.items[(uint64_t)i * moves.count / most];
  moves.count = MIN(moves.count, most);
  return moves;
}

Module *program_neighbour(Arena *arena, const Module *program, const Vocabulary *vocabulary,
                          Move move) {
  Module *neighbour = module_copy(arena, program);
  Function *function = program_subject(neighbour);
  Decisions decisions = decisions_from_seed(function->values.count, move.instr << 8 | move.choice);
  Place place = {
      {function, function_instrs(arena, function).items[move.instr], NULL, vocabulary, &decisions},
      move.operand};
  return kinds[move.kind].make(&place, move.choice) && finish_mutant(&place.site, program)
             ? neighbour
             : NULL;
}
