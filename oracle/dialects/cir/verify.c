// The checks that the rows' `verify` functions are made of.
#include "oracle/dialects/cir/tables.h"

static bool fits(const Function *function, const Instr *instr, const Type *type, char letter) {
  if (letter == 'e')
    return cir_type_is(type, '.') &&
           cir_types_agree(operand_type(function, instr, 0)->element, type);
  if (letter >= '0' && letter <= '9')
    return type == operand_type(function, instr, (uint32_t)(letter - '0'));
  return cir_type_is(type, letter);
}

const char *cir_check_types(const Function *function, const Instr *instr, const char *letters) {
  const char *results = strchr(letters, '>') + 1;
  if (instr->operands.count != strcspn(letters, ">") || instr->results.count != strlen(results))
    return "it has the wrong number of operands or results";
  for (uint32_t i = 0; i < instr->operands.count; i++)
    if (!fits(function, instr, operand_type(function, instr, i), letters[i]))
      return "it does not take these types";
  for (uint32_t i = 0; i < instr->results.count; i++)
    if (!fits(function, instr, result_type(function, instr, i), results[i]))
      return "it does not give this type";
  return NULL;
}

const char *cir_check_immediate(const Function *function, const Instr *instr, const char *letters) {
  return instr->immediates.count == 1 ? cir_check_types(function, instr, letters)
                                      : "it lacks its offset, index or length";
}
