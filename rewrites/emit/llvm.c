// A fold for LLVM: a function that matches with PatternMatch, and returns the new value.
#include "rewrites/emit/writer.h"

#include "oracle/dialects/llvm/syntax.h"

#include <ctype.h>

// As in m_Add and CreateAdd.
static const char instructions[] =
    "GetElementPtr Add Sub Mul UDiv SDiv URem SRem Shl LShr AShr And Or Xor FAdd FSub FMul FDiv "
    "FRem FNeg ICmp "
    "FCmp Trunc ZExt SExt FPTrunc FPExt FPToUI FPToSI UIToFP SIToFP BitCast Select Freeze";

static const char *spelling(Writer *writer, const OpInfo *op) {
  if (op_is_intrinsic(op)) {
    char *name = FORMAT(writer, "Intrinsic::%s", op_llvm_name(op));
    for (char *dot = name; (dot = strchr(dot, '.'));)
      *dot = '_';
    return name;
  }
  const char *name = spelled_like(writer->arena, instructions, op_llvm_name(op));
  if (!name)
    writer_refuse(writer, "%s has no C++ here", op->name);
  return name;
}

static const char *element_type(Writer *writer, const RuleNode *node) {
  static const char *const floats[FLOAT_FORMAT_COUNT] = {"Half", "BFloat", "Float", "Double"};
  return node->element->kind == TYPE_FLOAT
             ? FORMAT(writer, "Builder.get%sTy()", floats[node->element->format])
             : FORMAT(writer, "Builder.getInt%uTy()", node->element->width);
}

static void begin(Writer *writer) {
  fprintf(writer->out, "Value *%s(Instruction *Root, IRBuilderBase &Builder) {\n",
          writer->fold->name);
}

static Matched match(Writer *writer, const RuleNode *node, const char *value,
                     const char *const *wishes) {
  const char *name = spelling(writer, node->op), *declared = "", *patterns = "";
  Matched matched = {0};
  if (node->op->predicates) {
    patterns = matched.predicate = new_variable(writer, "matchedPred");
    write_line(writer, "CmpPredicate %s;", matched.predicate);
  }
  for (uint32_t i = 0; i < node->args.count; i++) {
    matched.operands[i] = wishes[i] ? wishes[i] : new_variable(writer, "op");
    declared = with_comma(writer, declared, FORMAT(writer, "*%s", matched.operands[i]));
    patterns = with_comma(writer, patterns, FORMAT(writer, "m_Value(%s)", matched.operands[i]));
  }
  write_line(writer, "Value %s;", declared);
  written(writer, node)->handle = value ? value : "Root";
  if (node->element) {
    write_exit_if(writer, "!matchStep(%s, %s, %s, %s)", written(writer, node)->handle,
                  element_type(writer, node), matched.operands[0], matched.operands[1]);
    return matched;
  }
  // m_FNeg would take a subtraction from zero too, which treats NaNs differently.
  write_exit_if(writer,
                op_is_intrinsic(node->op) ? "!match(%s, m_Intrinsic<%s>(%s))"
                                          : "!match(%s, m_%s(%s))",
                written(writer, node)->handle, strcmp(name, "FNeg") == 0 ? "UnOp" : name, patterns);
  return matched;
}

static const char *predicate(Writer *writer, const OpInfo *op, uint32_t value) {
  char *name = FORMAT(writer, "%ccmp_%s", op->predicates == &int_predicates ? 'i' : 'f',
                      op->predicates->names[value]);
  for (char *at = name; *at; at++)
    *at = (char)toupper(*at);
  return FORMAT(writer, "CmpInst::%s", name);
}

static const char *operation(Writer *writer, const RuleNode *node, const char *types,
                             const char *compared, const char *operands) {
  const char *name = spelling(writer, node->op);
  if (op_is_intrinsic(node->op))
    return FORMAT(writer,
                  node->is_struct ? "Builder.CreateIntrinsic(StructType::get(%s), %s, {%s})"
                                  : "Builder.CreateIntrinsic(%s, %s, {%s})",
                  types, name, operands);
  if (node->element)
    return FORMAT(writer, "Builder.CreateGEP(%s, %s)", element_type(writer, node), operands);
  if (compared)
    operands = with_comma(writer, compared, operands);
  if (strcmp(rule_signature(node->op), "T>U") == 0)
    operands = with_comma(writer, operands, types);
  return FORMAT(writer, "Builder.Create%s(%s)", name, operands);
}

static const char *constant(Writer *writer, const char *type, const char *lanes) {
  return FORMAT(writer, "makeConstant(%s, %s)", type, lanes);
}

static void replace(Writer *writer, const char *result) {
  write_line(writer, "return %s;", result);
}

const Backend llvm_backend = {
    .value_type = "Value *",
    .root = "Root",
    .root_value = "Root",
    .failure = "return nullptr",
    .indent = 2,
    .capitalises = true,
    .begin = begin,
    .match = match,
    .predicate = predicate,
    .operation = operation,
    .constant = constant,
    .context = "Builder",
    .replace = replace,
    .end = "}\n",
};
