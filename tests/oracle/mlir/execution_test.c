// Wherever a result is defined it is what real execution gives: each operation is lowered by
// mlir-opt, or else written out in LLVM IR here, and run by lli on seeded inputs.
#include "oracle/check/check.h"
#include "oracle/print/print.h"
#include "oracle/support/random.h"
#include "oracle/support/text.h"
#include "tests/support/instances.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>

enum { SEED = 2, INPUTS = 10 };

// For what MLIR 22 lowers wrongly or not at all, on scalars. Operand N is %uN and %sN, extended to
// i128, and %w is the width. The result is the low bits of %r; a pair's second member lies above.
#define FIELD "%top = shl i128 1, %u2\n%m = sub i128 %top, 1\n%x = lshr i128 %u0, %u1\n"
#define PICK(kind, sign) "%r = call i128 @llvm." kind ".i128(i128 %" sign "0, i128 %" sign "1)"
#define CLAMP(sign)                                                                                \
  "%x = call i128 @llvm." sign "max.i128(i128 %" sign "0, i128 %" sign "1)\n"                      \
  "%r = call i128 @llvm." sign "min.i128(i128 %x, i128 %" sign "2)"
#define HIGHEST "%z = call i128 @llvm.ctlz.i128(i128 %x, i1 false)\n%r = sub i128 127, %z"
static const char *const references[][2] = {
    {"spirv.IAddCarry", "%r = add i128 %u0, %u1"},
    {"spirv.ISubBorrow", "%two = shl i128 2, %w\n%m = sub i128 %two, 1\n%x = sub i128 %u0, %u1\n"
                         "%r = and i128 %x, %m"},
    {"spirv.SNegate", "%r = sub i128 0, %s0"},
    {"index.ceildivs", "%n = sub i128 0, %s0\n%x = srem i128 %n, %s1\n%y = add i128 %x, %s1\n"
                       "%m = srem i128 %y, %s1\n%z = add i128 %s0, %m\n%r = sdiv i128 %z, %s1"},
    {"spirv.UMulExtended", "%r = mul i128 %u0, %u1"},
    {"spirv.SMulExtended", "%r = mul i128 %s0, %s1"},
    {"spirv.SMod", "%x = srem i128 %s0, %s1\n%y = add i128 %x, %s1\n%r = srem i128 %y, %s1"},
    {"spirv.ShiftLeftLogical", "%r = shl i128 %u0, %u1"},
    {"spirv.ShiftRightLogical", "%r = lshr i128 %u0, %u1"},
    {"spirv.ShiftRightArithmetic", "%r = ashr i128 %s0, %u1"},
    {"spirv.BitFieldUExtract", FIELD "%r = and i128 %x, %m"},
    {"spirv.BitFieldSExtract", FIELD "%f = and i128 %x, %m\n%h = lshr i128 %top, 1\n"
                                     "%y = xor i128 %f, %h\n%r = sub i128 %y, %h"},
    {"spirv.BitFieldInsert",
     "%top = shl i128 1, %u3\n%low = sub i128 %top, 1\n%m = shl i128 %low, %u2\n"
     "%x = shl i128 %u1, %u2\n%d = xor i128 %x, %u0\n%y = and i128 %d, %m\n%r = xor i128 %y, %u0"},
    {"spirv.*[Uu]*[Mm]in", PICK("umin", "u")},
    {"spirv.*[Uu]*[Mm]ax", PICK("umax", "u")},
    {"spirv.CL.s_min", PICK("smin", "s")},
    {"spirv.CL.s_max", PICK("smax", "s")},
    {"spirv.GL.UClamp", CLAMP("u")},
    {"spirv.GL.SClamp", CLAMP("s")},
    {"spirv.*[S_][Aa]bs", "%r = call i128 @llvm.abs.i128(i128 %s0, i1 false)"},
    {"spirv.GL.SSign", "%r = call i128 @llvm.scmp.i128.i128(i128 %s0, i128 0)"},
    {"spirv.GL.FindILsb", "%n = sub i128 0, %u0\n%x = and i128 %n, %u0\n" HIGHEST},
    {"spirv.GL.FindUMsb", "%x = add i128 %u0, 0\n" HIGHEST},
    {"spirv.GL.FindSMsb", "%n = ashr i128 %s0, 127\n%x = xor i128 %n, %s0\n" HIGHEST},
};

// The same for floats. Operand N is %fN, extended to double, and the result is %r, a double or i1.
#define ON_FLOAT(name) "%r = call double @llvm." name ".f64(double %f0)"
#define ON_FLOATS(name) "%r = call double @llvm." name ".f64(double %f0, double %f1)"
#define CLASS_TEST(bits) "%r = call i1 @llvm.is.fpclass.f64(double %f0, i32 " #bits ")"
static const char *const float_references[][2] = {
    {"*.[Ii]s[Nn]an", CLASS_TEST(3)},
    {"*.[Ii]s[Ii]nf", CLASS_TEST(516)},
    {"*.[Ii]s[Ff]inite", CLASS_TEST(504)},
    {"math.isnormal", CLASS_TEST(264)},
    {"spirv.Ordered", "%r = fcmp ord double %f0, %f1"},
    {"spirv.Unordered", "%r = fcmp uno double %f0, %f1"},
    {"spirv.FMod", "%x = frem double %f0, %f1\n%y = fadd double %x, %f1\n%s = fmul double %x, %f1\n"
                   "%c = fcmp olt double %s, 0.0\n%r = select i1 %c, double %y, double %x"},
    {"spirv.CL.fabs", ON_FLOAT("fabs")},
    {"spirv.CL.sqrt", ON_FLOAT("sqrt")},
    {"spirv.CL.floor", ON_FLOAT("floor")},
    {"spirv.CL.ceil", ON_FLOAT("ceil")},
    {"spirv.*[Rr]ound", ON_FLOAT("round")},
    {"spirv.CL.rint", ON_FLOAT("rint")},
    {"spirv.GL.RoundEven", ON_FLOAT("rint")},
    {"spirv.CL.fmin", ON_FLOATS("minimum")},
    {"spirv.CL.fmax", ON_FLOATS("maximum")},
    {"spirv.*[Ff]ma", "%r = call double @llvm.fma.f64(double %f0, double %f1, double %f2)"},
    {"spirv.GL.FClamp", "%x = call double @llvm.maximum.f64(double %f0, double %f1)\n"
                        "%r = call double @llvm.minimum.f64(double %x, double %f2)"},
};

// These are run in executed.mlir, but for one that may round in two ways.
static const char *const not_instantiated[] = {"spirv.*Dot*", "spirv.Vector*", "vector.fma"};

static const char *reference_of(const Function *instance) {
  for (size_t i = 0; i < COUNT_OF(references); i++)
    if (fnmatch(references[i][0], instance_instr(instance)->op->name, 0) == 0)
      return references[i][1];
  for (size_t i = 0; i < COUNT_OF(float_references); i++)
    if (fnmatch(float_references[i][0], instance_instr(instance)->op->name, 0) == 0)
      return float_references[i][1];
  return NULL;
}

static bool can_run(const Function *instance) {
  for (size_t i = 0; i < COUNT_OF(not_instantiated); i++)
    if (fnmatch(not_instantiated[i], instance_instr(instance)->op->name, 0) == 0)
      return false;
  if (instance->results.count == 2 && instance->results.items[0] == type_index())
    return false; // MLIR 22 cannot lower the extended operations on `index`
  const Type *first = value_type(instance, 0);
  return !reference_of(instance) || first->kind == TYPE_INT || first == type_index() ||
         first == type_float(FLOAT_DOUBLE);
}

static const Type *lowered(const Type *type) {
  const Type *scalar = type_scalar(type);
  return scalar->kind == TYPE_FLOAT ? type : type_like(type, type_int(scalar->width));
}

static const char *llvm_type(const Type *type) {
  Text text;
  print_llvm_type(text_begin(&text), lowered(type));
  return text_finish(&text, test_arena);
}

// What the function returns, with the members of a pair as two results.
static TypeList results_of(const Function *instance) {
  const Type *first = instance->results.items[0];
  if (first->kind == TYPE_STRUCT)
    return (TypeList){(const Type **)first->members, 2};
  return (TypeList){instance->results.items, instance->results.count};
}

static const char *llvm_result_type(TypeList results) {
  if (results.count == 1)
    return llvm_type(results.items[0]);
  return arena_format(test_arena, "{%s, %s}", llvm_type(results.items[0]),
                      llvm_type(results.items[1]));
}

static void print_reference(FILE *out, const Function *instance) {
  TypeList results = results_of(instance);
  const char *type = llvm_type(results.items[0]);
  const char *whole = llvm_result_type(results);
  uint32_t count = function_parameters(instance)->count;
  fprintf(out, "define %s @%s(", whole, instance->name);
  for (uint32_t i = 0; i < count; i++)
    fprintf(out, "%s%s %%p%u", i ? ", " : "", llvm_type(value_type(instance, i)), i);
  if (value_type(instance, 0)->kind == TYPE_FLOAT) {
    fputs(") {\n", out);
    for (uint32_t i = 0; i < count; i++)
      fprintf(out, "%%f%u = freeze double %%p%u\n", i, i);
    fprintf(out, "%s\nret %s %%r\n}\n", reference_of(instance), type);
    return;
  }
  fprintf(out, ") {\n%%w = add i128 %u, 0\n", results.items[0]->width);
  for (uint32_t i = 0; i < count; i++) {
    fprintf(out, "%%u%u = zext %s %%p%u to i128\n", i, llvm_type(value_type(instance, i)), i);
    fprintf(out, "%%s%u = sext %s %%p%u to i128\n", i, llvm_type(value_type(instance, i)), i);
  }
  fprintf(out, "%s\n%%first = trunc i128 %%r to %s\n", reference_of(instance), type);
  if (results.count == 2)
    fprintf(out,
            "%%above = lshr i128 %%r, %%w\n%%second = trunc i128 %%above to %1$s\n"
            "%%half = insertvalue %2$s poison, %1$s %%first, 0\n"
            "%%both = insertvalue %2$s %%half, %1$s %%second, 1\n",
            type, whole);
  fprintf(out, "ret %s %%%s\n}\n", whole, results.count == 2 ? "both" : "first");
}

static uint64_t random_lane(Random *random, const Type *scalar) {
  static const double floats[] = {0.0,  -0.0, 1,      -1,   0.5,  2.5,
                                  -3.5, 0.1,  100.75, -129, 1e30, 1.0 / 0.0};
  if (scalar->kind == TYPE_FLOAT)
    return float_from_double(scalar->format, RANDOM_PICK(random, floats));
  uint64_t minimum = UINT64_C(1) << (scalar->width - 1);
  uint64_t small = random_below(random, 9);
  uint64_t any = random_next(random);
  const uint64_t choices[] = {small,       small,         small, -small, minimum,
                              minimum - 1, scalar->width, any,   any};
  return RANDOM_PICK(random, choices) & width_mask(scalar->width);
}

typedef struct {
  const char *for_run, *for_llvm;
} Argument;

static Argument random_argument(Random *random, const Type *type) {
  const Type *scalar = type_scalar(type);
  Argument argument = {"", ""};
  for (uint32_t i = 0; i < type_lane_count(type, 1); i++) {
    uint64_t bits = random_lane(random, scalar);
    const char *comma = i ? "," : "";
    argument.for_run =
        scalar->kind == TYPE_FLOAT
            ? arena_format(test_arena, "%s%s%#.17g", argument.for_run, comma,
                           float_to_double(scalar->format, bits))
            : arena_format(test_arena, "%s%s%" PRIu64, argument.for_run, comma, bits);
    argument.for_llvm =
        arena_format(test_arena, "%s%s%s bitcast (i%u %" PRIu64 " to %s)", argument.for_llvm, comma,
                     llvm_type(scalar), scalar->width, bits, llvm_type(scalar));
  }
  if (type->kind != TYPE_VECTOR)
    return argument;
  return (Argument){arena_format(test_arena, "[%s]", argument.for_run),
                    arena_format(test_arena, "%s <%s>", llvm_type(type), argument.for_llvm)};
}

typedef struct {
  const char *call; // for the message
  uint64_t bits;
} Expected;

typedef struct {
  FILE *main;
  Random random;
  LIST(Expected) expected; // a line of output each
} Harness;

static uint64_t lane_bits(const Type *scalar, const char *spelled) {
  Bits bits;
  if (scalar->kind == TYPE_FLOAT && strncmp(spelled, "0x", 2) != 0)
    return float_from_double(scalar->format, strtod(spelled, NULL));
  assert_true(bits_parse(test_arena, spelled, scalar->width, &bits));
  return bits.word;
}

static void print_lane(Harness *harness, const char *value, const Type *type, uint32_t lane) {
  uint32_t id = harness->expected.count;
  const char *scalar = llvm_type(type_scalar(type));
  if (type->kind == TYPE_VECTOR)
    fprintf(harness->main, "%%l%u = extractelement %s %s, i32 %u\n", id, llvm_type(type), value,
            lane);
  else
    fprintf(harness->main, "%%l%u = freeze %s %s\n", id, scalar, value);
  fprintf(harness->main,
          "%%b%1$u = bitcast %2$s %%l%1$u to i%3$u\n%%x%1$u = zext i%3$u %%b%1$u to i128\n"
          "call void @show(i128 %%x%1$u)\n",
          id, scalar, type_scalar(type)->width);
}

// Some operations may give either zero, and a maths library only some exact results.
static bool has_open_result(const Function *instance, const char *lanes) {
  const char *name = instance_instr(instance)->op->name;
  bool is_zero = strcmp(lanes, " 0.0") == 0 || strcmp(lanes, " -0.0") == 0;
  if (strstr(name, "math.") == name)
    return true;
  return is_zero && (strcasestr(name, "max") || strcasestr(name, "min") || strstr(name, "FClamp") ||
                     strstr(name, "FMod"));
}

// Says whether the result is defined, and so is compared.
static bool add_call(Harness *harness, const Function *instance) {
  Strings arguments = {0};
  const char *list = "";
  LIST_EACH (parameter, *function_parameters(instance)) {
    Argument argument = random_argument(&harness->random, value_type(instance, *parameter));
    LIST_PUSH(test_arena, arguments, argument.for_run);
    list = arena_format(test_arena, "%s%s%s", list, *list ? ", " : "", argument.for_llvm);
  }
  Arena arena = {0};
  RunResult run =
      run_function(&arena, instance, arguments.items, arguments.count, &(CheckOptions){0});
  if (run.status != RUN_DONE)
    fail_msg("%s: %s", instance_instr(instance)->op->name, run.reason);
  char *lanes = "";
  LIST_EACH (result, run.trace.results)
    lanes = arena_format(test_arena, "%s %s", lanes, *result);
  arena_free(&arena);
  if (run.trace.ub || strstr(lanes, "poison") || strstr(lanes, "nan"))
    return false;
  if (run.chose && has_open_result(instance, lanes))
    return false;

  TypeList results = results_of(instance);
  const char *call = arena_format(test_arena, "%%c%u", harness->expected.count);
  fprintf(harness->main, "%s = call %s @%s(%s)\n", call, llvm_result_type(results), instance->name,
          list);
  const char *message =
      arena_format(test_arena, "%s(%s)", instance_instr(instance)->op->name, list);
  for (uint32_t i = 0; i < results.count; i++) {
    const char *value = results.count == 1 ? call : arena_format(test_arena, "%s.%u", call, i);
    if (results.count > 1)
      fprintf(harness->main, "%s = extractvalue %s %s, %u\n", value, llvm_result_type(results),
              call, i);
    for (uint32_t lane = 0; lane < type_lane_count(results.items[i], 1); lane++) {
      print_lane(harness, value, results.items[i], lane);
      uint64_t bits = lane_bits(type_scalar(results.items[i]), strtok_r(lanes, " [],", &lanes));
      LIST_PUSH(test_arena, harness->expected, (Expected){message, bits});
    }
  }
  return true;
}

static const char *lowered_by_mlir(const Module *module) {
  Finished run =
      shell(printed(module), "mlir-opt-22 --convert-spirv-to-llvm --affine-expand-index-ops "
                             "--lower-affine --convert-scf-to-cf --lower-vector-multi-reduction "
                             "--convert-vector-to-llvm --arith-expand --convert-math-to-funcs "
                             "--convert-math-to-llvm --convert-math-to-libm --convert-to-llvm "
                             "--reconcile-unrealized-casts | "
                             "mlir-translate-22 --mlir-to-llvmir");
  if (*run.err)
    fail_msg("%.1000s", run.err);
  return run.out;
}

static const char runtime[] = "@line = constant [5 x i8] c\"%lu\\0A\\00\"\n"
                              "declare i32 @printf(ptr, ...)\n"
                              "define void @show(i128 %x) {\n%y = trunc i128 %x to i64\n"
                              "call i32 (ptr, ...) @printf(ptr @line, i64 %y)\nret void\n}\n";

// The operations that have been run.
static Map executed;

static void note_operations(const Function *function) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      map_put_name(test_arena, &executed, (*instr)->op->name, *instr);
}

// `by_hand` is LLVM IR for some of the functions, or NULL if they are instances.
static void assert_agrees_with_execution(const Module *all, const char *by_hand) {
  Module *to_lower = module_new(test_arena, LANGUAGE_MLIR);
  Text calls, written;
  Harness harness = {text_begin(&calls), {SEED}};
  FILE *written_out = text_begin(&written);
  fputs(by_hand ? by_hand : "", written_out);
  LIST_EACH (instance, all->functions) {
    if (!by_hand && !can_run(*instance))
      continue;
    note_operations(*instance);
    if (!by_hand && reference_of(*instance))
      print_reference(written_out, *instance);
    else if (!by_hand || !strstr(by_hand, arena_format(test_arena, "@%s(", (*instance)->name)))
      module_copy_function(to_lower, *instance, (*instance)->name);
    uint32_t defined = 0;
    for (uint32_t tries = 0; defined < INPUTS && tries < 10 * INPUTS; tries++)
      defined += add_call(&harness, *instance);
    assert_true(defined > 0);
  }
  const char *program = arena_format(test_arena, "%s%s%sdefine i32 @main() {\n%sret i32 0\n}\n",
                                     lowered_by_mlir(to_lower), text_finish(&written, test_arena),
                                     runtime, text_finish(&calls, test_arena));
  Finished run = shell(program, "lli-22 -O0 --jit-kind=mcjit");
  if (run.status != 0)
    fail_msg("%.1000s", run.err);
  char *line = arena_string(test_arena, run.out);
  LIST_EACH (expected, harness.expected) {
    assert_true(line[0] && line[1]);
    uint64_t actual = strtoull(line, &line, 10);
    if (actual != expected->bits)
      fail_msg("%s runs to %" PRIu64 ", not %" PRIu64, expected->call, actual, expected->bits);
  }
}

static void assert_instances_agree(const char *dialect, const char *types) {
  Module *all = module_new(test_arena, LANGUAGE_MLIR);
  add_instances(all, dialect, mlir_types(types));
  assert_agrees_with_execution(all, NULL);
}

TEST(spirv) {
  assert_instances_agree("spirv", "i1, i8, i16, i32, i64, f32, f64, vector<2xi1>, vector<2xi16>");
}

TEST(arith) { assert_instances_agree("arith", "i1, i8, i37, i64, index, f32, f64, vector<2xi8>"); }

TEST(index_math_and_vector) {
  assert_instances_agree("index", "index, i8");
  assert_instances_agree("math", "i8, i32, f32, f64");
  assert_instances_agree("vector", "vector<2xi16>, vector<4xi8>, vector<2xf32>, vector<2xindex>");
}

TEST(composites_and_regions) {
  assert_agrees_with_execution(parsed(LANGUAGE_MLIR, file_text("tests/oracle/mlir/executed.mlir")),
                               file_text("tests/oracle/mlir/executed.ll"));
}

// Comes last. Calls and branches have the meanings that the executor gives those of every dialect.
TEST(no_operation_on_values_is_left_out) {
  for (uint32_t i = 0; i < op_count(); i++) {
    const OpInfo *op = op_at(i);
    const char *dialect = op_dialect(op)->name;
    if (strstr("spirv arith index math", dialect) && op->form != FORM_CALL &&
        !op_is_terminator(op) && !map_get_name(&executed, op->name))
      fail_msg("%s has not been run", op->name);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(spirv), cmocka_unit_test(arith),
                                     cmocka_unit_test(index_math_and_vector),
                                     cmocka_unit_test(composites_and_regions),
                                     cmocka_unit_test(no_operation_on_values_is_left_out)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
