#include "oracle/read/mlir/affine_text.h"

#include "oracle/dialects/common/affine_map.h"

static void read_map(MlirReader *reader, MlirOp *op, Instr *instr) {
  if (!has_affine_map(instr->op))
    return;
  AffineCodes codes = mlir_affine_codes(reader, op, mlir_take(op, "map"));
  LIST_EACH (code, codes)
    LIST_PUSH(reader->arena, instr->immediates, *code);
}

static const MlirAttributeRow attributes[] = {
    {"static_basis", ROLE_IMMEDIATES}, {"disjoint", ROLE_FLAG, FLAG_DISJOINT}, {0}};

const MlirDialectReader affine_reader = {"affine", .hides_properties = true, .instr = read_map,
                                         .attributes = attributes};
