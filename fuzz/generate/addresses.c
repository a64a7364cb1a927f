// Builds pointers and loads as parts of expressions. Programs that write memory are memory.c's.
#include "fuzz/generate/parts.h"
#include "oracle/ir/layout.h"

static ValueId build_pointer(Builder *builder, const Word *user, uint32_t depth) {
  return build_varying(builder,
                       build_operand(builder, user, 0, type_pointer(0), (Domain){0}, depth));
}

// The first of the style's lanes that is no pointer, so that a program's addresses agree.
static const Type *element_type(const Builder *builder) {
  const Type *const *lanes = builder->style.lanes;
  const Type *lane = lanes[lanes[0]->kind == TYPE_POINTER];
  return lane ? lane : type_int(8);
}

ValueId build_element_pointer(Builder *builder, const Word *word, const Type *wanted,
                              uint32_t depth) {
  if (wanted && wanted != type_pointer(0))
    return NO_VALUE;
  const Type *narrow =
      builder_decides(builder, CHANCE_NARROW_INDEX) ? decide_lane_type(builder, TYPES_INT) : NULL;
  ValueId operands[3] = {build_pointer(builder, word, depth)};
  const Type *element =
      builder_decides(builder, CHANCE_BYTE_STEP) ? type_int(8) : element_type(builder);
  uint32_t count = builder_decides(builder, CHANCE_ARRAY_STEP) ? 3 : 2;
  for (uint32_t i = 1; i < count; i++)
    operands[i] = build_operand(builder, word, i, narrow ? narrow : type_int(64), (Domain){0},
                                builder_decides(builder, CHANCE_COMPUTED_INDEX) ? depth : 0);
  Instr *instr = instr_new(builder_function(builder), word->op, operands, count);
  instr->type = count == 2
                    ? element
                    : type_array(FAMILY_LLVM, element, decide_between(builder->decisions, 1, 4));
  instr->flags = decide_flags(builder, word);
  instr->flags |= instr->flags & FLAG_INBOUNDS ? FLAG_NUSW : 0; // LangRef, getelementptr
  return builder_finish(builder, instr, type_pointer(0));
}

ValueId build_load(Builder *builder, const Word *word, const Type *wanted, uint32_t depth) {
  Function *function = builder_function(builder);
  const Type *type = wanted ? wanted : element_type(builder);
  if (type_is_scalable(type))
    return NO_VALUE;
  ValueId pointer = build_pointer(builder, word, depth);
  Instr *load = instr_new(function, word->op, &pointer, 1);
  load->align = builder_decides(builder, CHANCE_ALIGNED_LOAD)
                    ? layout_align(layout_of(function->module->data_layout), type)
                    : 1;
  if (decide_to_promise(builder, type))
    decide_result_attributes(builder, load, type);
  return builder_finish(builder, load, type);
}

// An operation between pointers and integers, which are mostly as wide as an address.
ValueId build_address_arithmetic(Builder *builder, const Word *word, const Type *wanted,
                                 uint32_t depth) {
  const OpInfo *op = word->op;
  bool takes_pointer = op->types & TYPES_POINTER;
  bool takes_integer = !takes_pointer || strchr(op->signature, '>') - op->signature > 1;
  const Type *result = takes_integer ? type_pointer(0) : wanted ? wanted : type_int(64);
  if (takes_integer ? wanted && wanted != result : result->kind != TYPE_INT)
    return NO_VALUE;
  ValueId operands[2];
  uint32_t count = 0;
  if (takes_pointer)
    operands[count++] = build_pointer(builder, word, depth);
  if (takes_integer) {
    operands[count] = build_operand(builder, word, count, type_int(64), (Domain){0}, depth);
    count++;
  }
  return builder_finish(builder, instr_new(builder_function(builder), op, operands, count), result);
}
