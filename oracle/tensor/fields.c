#include "oracle/tensor/fields.h"

#include "oracle/dialects/dialects.h"
#include "oracle/dialects/linalg/tables.h"
#include "oracle/tensor/tensor.h"

Field instr_field(const Instr *instr, uint32_t number) {
  const int64_t *at = instr->immediates.items + FIELDS_FIRST;
  const int64_t *end = instr->immediates.items + instr->immediates.count;
  for (; number && at < end; number--)
    at += 1 + *at;
  return at < end ? (Field){at + 1, (uint32_t)*at} : (Field){0};
}

uint32_t field_dynamic_count(Field field) {
  uint32_t count = 0;
  LIST_EACH (item, field)
    count += *item == DYNAMIC;
  return count;
}

TermList field_with_operands(Step *step, uint32_t number, uint32_t *next) {
  Field field = instr_field(step->instr, number);
  Index terms = index_new(step, field.count);
  for (uint32_t i = 0; i < field.count; i++)
    terms.items[i] = field.items[i] == DYNAMIC ? index_of_operands(step, (*next)++, 1).items[0]
                                               : index_constant(step, field.items[i]);
  return terms;
}

// The same in every process, since programs are stored.
static uint64_t add_type(uint64_t sum, const Type *type) {
  const int64_t parts[] = {type->kind,     type->width,          type->format,
                           type->scalable, (int64_t)type->count, type->offset};
  sum = hash_bytes(parts, sizeof parts, sum);
  if (type->sizes)
    sum = hash_bytes(type->sizes, type->count * sizeof *type->sizes, sum);
  if (type->strides)
    sum = hash_bytes(type->strides, type->count * sizeof *type->strides, sum);
  return type->element ? add_type(sum, type->element) : sum;
}

static uint64_t add_values(uint64_t sum, const Function *function, const ValueIds *values) {
  LIST_EACH (value, *values)
    sum = add_type(sum, value_type(function, *value));
  return sum * 31 + values->count;
}

// MLIR prints such an operation without its body, and makes that afresh from the name.
static bool has_fixed_body(const Instr *instr) {
  static const char *const own_bodies[] = {"linalg.generic ", "linalg.map ", "linalg.reduce "};
  bool is_fixed = strcmp(instr->op->name, LINALG_STRUCTURED) == 0;
  for (size_t i = 0; i < COUNT_OF(own_bodies); i++)
    is_fixed &= strncmp(instr->symbol, own_bodies[i], strlen(own_bodies[i])) != 0;
  return is_fixed;
}

// Where the block defines a value, or else the bits of a constant.
static uint64_t place_in(const Function *function, const Block *block, ValueId value) {
  for (uint32_t i = 0; i < block->parameters.count; i++)
    if (block->parameters.items[i] == value)
      return i;
  for (uint32_t i = 0; i < block->instrs.count; i++)
    if (block->instrs.items[i] == value_of(function, value)->instr)
      return block->parameters.count + i;
  const Constant *constant = value_of(function, value)->constant;
  return constant && constant->kind == CONSTANT_BITS ? ~bits_low_word(constant->bits) : UINT32_MAX;
}

// All of the block's instructions, or only its last.
static uint64_t add_block(uint64_t sum, const Function *function, const Block *block, bool whole) {
  LIST_EACH (each, block->instrs) {
    const Instr *instr = *each;
    if (whole || instr == LIST_LAST(block->instrs))
      sum = hash_bytes(instr->op->name, strlen(instr->op->name),
                       sum + (uint64_t)instr->flags * 64 + instr->predicate);
    for (uint32_t i = 0; whole && i < instr->operands.count; i++)
      sum = sum * 31 + place_in(function, block, instr->operands.items[i]);
  }
  return add_values(sum, function, &block->parameters);
}

// The affine dialect takes only some indexes as operands. These are the plainest of them.
static bool is_plainly_affine(const Function *function, ValueId id) {
  const Value *value = value_of(function, id);
  if (value->constant || value->type != type_index())
    return true;
  if (value->instr)
    return strcmp(value->instr->op->name, "affine.apply") == 0;
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      LIST_EACH (region, (*instr)->regions)
        LIST_EACH (parameter, function->blocks.items[*region].parameters)
          if (*parameter == id)
            return op_dialect((*instr)->op) == &affine_dialect;
  return true;
}

static bool is_outside_regions(const Function *function, const Instr *instr) {
  LIST_EACH (each, function->blocks.items[0].instrs)
    if (*each == instr)
      return true;
  return false;
}

int64_t fields_sum(const Function *function, const Instr *instr) {
  uint64_t sum = hash_bytes(
      instr->immediates.items + FIELDS_REGIONS,
      (instr->immediates.count - FIELDS_REGIONS) * sizeof(int64_t),
      hash_bytes(instr->op->name, strlen(instr->op->name), instr->flags * 64 + instr->predicate));
  sum += strcmp(instr->op->name, "linalg.index") == 0 && is_outside_regions(function, instr);
  sum = add_values(add_values(sum, function, &instr->operands), function, &instr->results);
  for (uint32_t i = 0; op_dialect(instr->op) == &affine_dialect && i < instr->operands.count; i++)
    sum = (sum + is_plainly_affine(function, instr->operands.items[i])) * 31;
  LIST_EACH (region, instr->regions)
    sum = add_block(sum, function, &function->blocks.items[*region], has_fixed_body(instr));
  return (int64_t)(sum >> 1);
}

const char *verify_fields(const Function *function, const Instr *instr) {
  return instr->symbol && instr->immediates.count >= FIELDS_FIRST &&
                 instr->immediates.items[FIELDS_SUM] == fields_sum(function, instr)
             ? NULL
             : "its types or attributes are not those with which it was read";
}
