// A fold for MLIR: an OpRewritePattern.
#include "rewrites/emit/writer.h"

#include <ctype.h>

// The classes of each dialect's operations, less `Op`, where that is not the name less its dots.
static const struct {
  const char *dialect, *classes;
} class_names[] = {
    {"arith", "AddI SubI MulI AndI OrI XOrI DivUI DivSI CeilDivUI CeilDivSI FloorDivSI RemUI RemSI "
              "ShLI ShRUI ShRSI MinUI MaxUI MinSI MaxSI AddUIExtended MulUIExtended MulSIExtended "
              "CmpI Select ExtUI ExtSI TruncI IndexCastUI IndexCast Bitcast AddF SubF MulF DivF "
              "RemF MinimumF MaximumF MinNumF MaxNumF NegF CmpF ExtF TruncF UIToFP SIToFP FPToUI "
              "FPToSI"},
    {"index",
     "Add Sub Mul And Or XOr DivU DivS CeilDivU CeilDivS FloorDivS RemU RemS Shl ShrU ShrS "
     "MinU MaxU MinS MaxS Cmp CastU CastS"},
    {"math", "AbsI CtPop IPowI AbsF CopySign Sqrt Fma Floor Ceil Trunc Round RoundEven IsNaN IsInf "
             "IsFinite IsNormal"},
    {"spirv",
     "CLUMin CLUMax CLSMin CLSMax CLSAbs CLFMin CLFMax CLSqrt CLFma CLRound CLRint CLFloor "
     "CLCeil CLFAbs"},
};

static bool is_spirv(const OpInfo *op) { return op_dialect(op) == dialect_named("spirv"); }

static const char *class_of(Writer *writer, const OpInfo *op) {
  const char *dialect = op_dialect(op)->name, *own = op->name + strlen(dialect) + 1, *name = NULL;
  for (size_t i = 0; i < COUNT_OF(class_names); i++)
    if (strcmp(class_names[i].dialect, dialect) == 0)
      name = spelled_like(writer->arena, class_names[i].classes, own);
  if (strcmp(op->name, "math.ctlz") == 0 || strcmp(op->name, "math.cttz") == 0)
    name = own[2] == 'l' ? "CountLeadingZeros" : "CountTrailingZeros";
  if (!name && is_spirv(op) && strncmp(own, "CL.", 3) != 0)
    name = strncmp(own, "GL.", 3) == 0 ? FORMAT(writer, "GL%s", own + 3) : own;
  if (!name)
    writer_refuse(writer, "the C++ class of %s is not known here", op->name);
  if (is_spirv(op) != is_spirv(rule_root_operation(writer->rule)))
    writer_refuse(writer, "it mixes spirv with a dialect that has other types");
  // <strings.h> has a function named index.
  return FORMAT(writer, "%s%s::%sOp", *dialect == 'i' ? "mlir::" : "", dialect, name);
}

static void begin(Writer *writer) {
  const RuleNode *source = writer->rule->source;
  const char *root = class_of(writer, rule_root_operation(writer->rule));
  if (source->kind == NODE_MEMBER && source->args.items[0]->is_struct)
    root = "spirv::CompositeExtractOp";
  fprintf(writer->out,
          "struct %s final : OpRewritePattern<%s> {\n"
          "  using OpRewritePattern::OpRewritePattern;\n\n"
          "  LogicalResult matchAndRewrite(%s root,\n"
          "                                PatternRewriter &rewriter) const override {\n",
          writer->fold->name, root, root);
}

static Matched match(Writer *writer, const RuleNode *node, const char *value,
                     const char *const *wishes) {
  (void)wishes;
  const char *handle = written(writer, node)->handle = value ? node_variable(writer, node) : "root";
  if (value) {
    write_line(writer, "auto %s = %s.getDefiningOp<%s>();", handle, value,
               class_of(writer, node->op));
    write_exit_if(writer, "!%s", handle);
  }
  if (strcmp(node->op->name, "arith.truncf") == 0)
    write_exit_if(writer, "%s.getRoundingmode()", handle);
  bool is_index = op_dialect(node->op) == dialect_named("index");
  Matched matched = {.predicate =
                         FORMAT(writer, "%s.%s()", handle, is_index ? "getPred" : "getPredicate")};
  for (uint32_t i = 0; i < node->args.count; i++)
    matched.operands[i] = FORMAT(writer, "%s->getOperand(%u)", handle, i);
  return matched;
}

static const char *predicate(Writer *writer, const OpInfo *op, uint32_t value) {
  char *name = arena_string(writer->arena, op->predicates->names[value]);
  bool is_index = op_dialect(op) == dialect_named("index");
  LIST_EACH (node, writer->rule->nodes)
    if ((*node)->open_predicate && (*node)->op != op && (*node)->op->predicates == op->predicates)
      writer_refuse(writer, "it leaves a predicate open, and compares in two dialects");
  if (op->predicates == &int_predicates && !is_index)
    return FORMAT(writer, "arith::CmpIPredicate::%s", name);
  if (!is_index && (value == FCMP_FALSE || value == FCMP_TRUE))
    return value == FCMP_TRUE ? "arith::CmpFPredicate::AlwaysTrue"
                              : "arith::CmpFPredicate::AlwaysFalse";
  for (char *at = name; *at; at++)
    *at = (char)toupper(*at);
  return FORMAT(writer, "%s::%s",
                is_index ? "mlir::index::IndexCmpPredicate" : "arith::CmpFPredicate", name);
}

static const char *operation(Writer *writer, const RuleNode *node, const char *types,
                             const char *compared, const char *operands) {
  const char *name = class_of(writer, node->op);
  if (node->is_struct)
    types = FORMAT(writer, "spirv::StructType::get({%s})", types);
  return FORMAT(writer, "%s::create(rewriter, root.getLoc(), %s, %s)", name,
                compared ? compared : types, operands);
}

static const char *constant(Writer *writer, const char *type, const char *lanes) {
  return FORMAT(writer, "makeConstant<%s::ConstantOp>(rewriter, root, %s, %s)",
                is_spirv(rule_root_operation(writer->rule)) ? "spirv" : "arith", type, lanes);
}

static void replace(Writer *writer, const char *results) {
  const RuleNode *source = writer->rule->source;
  if (source->kind == NODE_MEMBER && !source->args.items[0]->is_struct)
    write_line(writer, "rewriter.replaceAllUsesWith(%s, %s);", written(writer, source)->value,
               results);
  else
    write_line(writer, "rewriter.replaceOp(root, %s);", results);
  write_line(writer, "return success();");
}

const Backend mlir_backend = {
    .value_type = "Value ",
    .root = "root",
    .root_value = "root->getResult(0)",
    .failure = "return failure()",
    .indent = 4,
    .begin = begin,
    .match = match,
    .predicate = predicate,
    .operation = operation,
    .constant = constant,
    .context = "rewriter, root",
    .replace = replace,
    .end = "  }\n};\n",
};
