#include "oracle/dialects/common/fields.h"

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

int64_t fields_sum(const Function *function, const Instr *instr) {
  uint64_t sum = hash_bytes(
      instr->immediates.items + FIELDS_REGIONS,
      (instr->immediates.count - FIELDS_REGIONS) * sizeof(int64_t),
      hash_bytes(instr->op->name, strlen(instr->op->name), instr->flags * 64 + instr->predicate));
  sum = add_values(add_values(sum, function, &instr->operands), function, &instr->results);
  LIST_EACH (region, instr->regions)
    sum = add_values(sum, function, &function->blocks.items[*region].parameters);
  return (int64_t)(sum >> 1);
}

const char *verify_fields(const Function *function, const Instr *instr) {
  return instr->symbol && instr->immediates.count >= FIELDS_FIRST &&
                 instr->immediates.items[FIELDS_SUM] == fields_sum(function, instr)
             ? NULL
             : "its types or attributes are not those with which it was read";
}
