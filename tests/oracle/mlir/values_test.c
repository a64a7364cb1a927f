// Exact results of the operations of MLIR's dialects, under the least defined reading.
#include "tests/support/programs.h"
#include "tests/support/test.h"

// `%r = TEXT` on parameters %a, %b, %c and %d of the listed types. A struct is returned as it is.
typedef struct {
  const char *text, *parameters, *result;
  const char *cases; // "arguments = results", with semicolons between
} Example;

static Module *function_of(const Example *example) {
  const char *parameters = "";
  char *rest = arena_string(test_arena, example->parameters);
  char name = 'a';
  for (const char *type; (type = strtok_r(rest, ";", &rest)); name++)
    parameters =
        arena_format(test_arena, "%s%s%%%c: %s", parameters, *parameters ? ", " : "", name, type);
  bool is_pair = *example->result != '!' && strchr(example->result, ',');
  const char *results = is_pair ? "%r, %s" : "%r";
  return parsed(LANGUAGE_MLIR,
                arena_format(test_arena, "func.func @f(%s) -> (%s) {\n%s = %s\nreturn %s : %s\n}",
                             parameters, example->result, results, example->text, results,
                             example->result));
}

static void assert_examples(const Example *examples, size_t count) {
  for (const Example *example = examples; example < examples + count; example++) {
    const Module *module = function_of(example);
    char *rest = arena_string(test_arena, example->cases);
    for (char *arguments; (arguments = strtok_r(rest, ";", &rest));) {
      char *equals = strchr(arguments, '=');
      *equals = '\0';
      const char *actual = ran(module, arguments);
      if (strcmp(actual, equals + 2) != 0)
        fail_msg("%s on %s gives %s, not %s", example->text, arguments, actual, equals + 2);
    }
  }
}

#define UNARY(op, cases) {op " %a : i8", "i8", "i8", cases}
#define BINARY(op, cases) {op " %a, %b : i8", "i8;i8", "i8", cases}
#define FLAGGED(op, flag, cases) {op " %a, %b " flag " : i8", "i8;i8", "i8", cases}
#define TEST_OF(op, type, cases) {op " %a, %b : " type, type ";" type, "i1", cases}
#define CAST(op, from, to, cases) {op " %a : " from " to " to, from, to, cases}
#define PAIR "!spirv.struct<(i8, i8)>"
#define EXTENDED(op, cases) {op " %a, %b : " PAIR, "i8;i8", PAIR, cases}
#define SHIFT(op, cases) {op " %a, %b : i8, i16", "i8;i16", "i8", cases}
#define FIELD(op, cases) {op " %a, %b, %c : i8, i8, i32", "i8;i8;i32", "i8", cases}
#define DOT(op, cases)                                                                             \
  {op " %a, %b : vector<2xi8> -> i16", "vector<2xi8>;vector<2xi8>", "i16", cases}
#define ACCUMULATED(op, cases)                                                                     \
  {op " %a, %b, %c : vector<2xi8> -> i16", "vector<2xi8>;vector<2xi8>;i16", "i16", cases}

TEST(spirv_arithmetic) {
  static const Example examples[] = {
      BINARY("spirv.IAdd", "127 1 = -128; poison 0 = poison"),
      BINARY("spirv.ISub", "0 1 = -1"),
      BINARY("spirv.IMul", "16 17 = 16"),
      FLAGGED("spirv.IAdd", "{no_signed_wrap}", "127 1 = ub; -1 1 = 0"),
      FLAGGED("spirv.ISub", "{no_unsigned_wrap}", "0 1 = ub; -128 1 = 127"),
      UNARY("spirv.SNegate", "5 = -5; -128 = -128"),
      {"spirv.SNegate %a {no_signed_wrap} : i8", "i8", "i8", "-128 = ub; 127 = -127"},
      BINARY("spirv.UDiv", "-7 3 = 83; 1 0 = ub; 1 poison = ub; poison 1 = poison"),
      BINARY("spirv.UMod", "-7 4 = 1; 1 0 = ub; -128 -1 = -128"),
      BINARY("spirv.SDiv", "-7 3 = -2; 1 0 = ub; -128 -1 = ub; poison -1 = ub"),
      BINARY("spirv.SRem", "-7 3 = -1; 7 -3 = 1; -128 -1 = ub"),
      BINARY("spirv.SMod", "-7 3 = 2; 7 -3 = -2; -7 -3 = -1; -6 3 = 0; -128 -1 = ub"),
      EXTENDED("spirv.IAddCarry", "7 0 = [7,0]; -1 2 = [1,1]"),
      EXTENDED("spirv.ISubBorrow", "7 0 = [7,0]; 1 2 = [-1,1]"),
      EXTENDED("spirv.UMulExtended", "-1 -1 = [1,-2]"),
      EXTENDED("spirv.SMulExtended", "-1 -1 = [1,0]; -128 3 = [-128,-2]"),
      {"spirv.IAddCarry %a, %a : !spirv.struct<(vector<2xi8>, vector<2xi8>)>", "vector<2xi8>",
       "!spirv.struct<(vector<2xi8>, vector<2xi8>)>", "[-1,poison] = [[-2,poison],[1,poison]]"},
      DOT("spirv.SDot", "[-1,2] [-3,4] = 11"),
      DOT("spirv.UDot", "[-1,2] [1,4] = 263"),
      DOT("spirv.SUDot", "[-1,2] [-1,4] = -247"),
      ACCUMULATED("spirv.SDotAccSat",
                  "[9,9] [9,9] 32700 = 32767; [-128,-128] [-128,-128] 0 = poison"),
      ACCUMULATED("spirv.UDotAccSat", "[1,1] [2,3] -3 = -1; [1,1] [2,3] 1 = 6"),
      ACCUMULATED("spirv.SUDotAccSat", "[-1,0] [-1,0] -32700 = -32768"),
      {"spirv.SDot %a, %b, <PackedVectorFormat4x8Bit> : i32 -> i32", "i32;i32", "i32",
       "0xff020304 0x05010101 = 4"},
      CAST("spirv.SConvert", "ui8", "i16", "255 = -1"),
      CAST("spirv.UConvert", "si8", "i16", "-1 = 255"),
      CAST("spirv.UConvert", "i16", "i8", "0x1234 = 52"),
  };
  assert_examples(examples, COUNT_OF(examples));
}

TEST(spirv_bits_and_logic) {
  static const Example examples[] = {
      BINARY("spirv.BitwiseAnd", "12 10 = 8"),
      BINARY("spirv.BitwiseOr", "12 10 = 14"),
      BINARY("spirv.BitwiseXor", "12 10 = 6"),
      UNARY("spirv.Not", "5 = -6"),
      UNARY("spirv.BitReverse", "6 = 96"),
      UNARY("spirv.BitCount", "-2 = 7"),
      SHIFT("spirv.ShiftLeftLogical", "3 7 = -128; 1 8 = poison; 1 256 = poison"),
      SHIFT("spirv.ShiftRightLogical", "-128 7 = 1; 1 -1 = poison"),
      SHIFT("spirv.ShiftRightArithmetic", "-128 7 = -1"),
      {"spirv.ShiftLeftLogical %a, %b {no_signed_wrap} : i8, i8", "i8;i8", "i8",
       "1 7 = ub; -1 7 = -128; 1 9 = poison"},
      FIELD("spirv.BitFieldUExtract", "-76 2 4 = 13; -76 0 8 = -76; -1 8 0 = 0; 1 5 4 = poison"),
      FIELD("spirv.BitFieldSExtract",
            "-76 2 4 = -3; -1 3 0 = 0; 1 -1 2 = poison; 1 0 256 = poison"),
      {"spirv.BitFieldInsert %a, %b, %c, %d : vector<2xi8>, i8, i8",
       "vector<2xi8>;vector<2xi8>;i8;i8", "vector<2xi8>",
       "[-1,0] [0,-1] 2 3 = [-29,28]; [1,2] [3,4] 8 0 = [1,2]; [1,2] [3,4] 0 8 = [3,4]"},
      TEST_OF("spirv.IEqual", "i8", "1 1 = 1; 1 2 = 0"),
      TEST_OF("spirv.INotEqual", "i8", "1 1 = 0; 1 2 = 1"),
      TEST_OF("spirv.ULessThan", "si8", "1 -1 = 1; 1 1 = 0"),
      TEST_OF("spirv.ULessThanEqual", "i8", "-1 1 = 0; 1 1 = 1"),
      TEST_OF("spirv.UGreaterThan", "i8", "-1 1 = 1; 1 1 = 0"),
      TEST_OF("spirv.UGreaterThanEqual", "i8", "1 -1 = 0; 1 1 = 1"),
      TEST_OF("spirv.SLessThan", "ui8", "255 1 = 1; 1 1 = 0"),
      TEST_OF("spirv.SLessThanEqual", "i8", "1 -1 = 0; 1 1 = 1"),
      TEST_OF("spirv.SGreaterThan", "i8", "1 -1 = 1; 1 1 = 0"),
      TEST_OF("spirv.SGreaterThanEqual", "i8", "-1 1 = 0; 1 1 = 1"),
      TEST_OF("spirv.LogicalAnd", "i1", "1 0 = 0; 1 1 = 1; 0 poison = poison"),
      TEST_OF("spirv.LogicalOr", "i1", "1 0 = 1; 0 0 = 0"),
      TEST_OF("spirv.LogicalEqual", "i1", "0 0 = 1; 1 0 = 0"),
      TEST_OF("spirv.LogicalNotEqual", "i1", "0 0 = 0; 1 0 = 1"),
      {"spirv.LogicalNot %a : i1", "i1", "i1", "0 = 1"},
      {"spirv.Select %a, %b, %c : i1, vector<2xi8>", "i1;vector<2xi8>;vector<2xi8>", "vector<2xi8>",
       "1 [1,2] poison = [1,2]; poison [1,2] [1,2] = [poison,poison]"},
      UNARY("spirv.GL.SAbs", "-5 = 5; -128 = -128"),
      UNARY("spirv.GL.SSign", "-5 = -1; 0 = 0; 9 = 1"),
      UNARY("spirv.GL.FindILsb", "12 = 2; 0 = -1"),
      {"spirv.GL.FindUMsb %a : i32", "i32", "i32", "12 = 3; 0 = -1; -1 = 31"},
      {"spirv.GL.FindSMsb %a : i32", "i32", "i32", "12 = 3; -1 = -1; -5 = 2"},
      {"spirv.GL.SClamp %a, %b, %c : i8", "i8;i8;i8", "i8",
       "-9 -2 3 = -2; 9 -2 3 = 3; 0 3 -2 = poison"},
      {"spirv.GL.UClamp %a, %b, %c : i8", "i8;i8;i8", "i8", "-9 2 3 = 3; 0 -2 3 = poison"},
  };
  assert_examples(examples, COUNT_OF(examples));
}

TEST(spirv_composites) {
  static const Example examples[] = {
      {"spirv.CompositeConstruct %a, %b : (vector<2xi8>, i8) -> vector<3xi8>", "vector<2xi8>;i8",
       "vector<3xi8>", "[1,2] 3 = [1,2,3]"},
      {"spirv.CompositeExtract %a[1 : i32, 0 : i32] : !spirv.array<2 x " PAIR ">",
       "!spirv.array<2 x " PAIR ">", "i8", "[[1,2],[3,4]] = 3"},
      {"spirv.CompositeInsert %b, %a[1 : i32] : i8 into " PAIR, PAIR ";i8", PAIR,
       "[1,2] 9 = [1,9]"},
      {"spirv.VectorExtractDynamic %a[%b] : vector<3xi8>, i8", "vector<3xi8>;i8", "i8",
       "[4,5,6] 2 = 6; [4,5,6] 3 = ub; [4,5,6] -1 = ub"},
      {"spirv.VectorInsertDynamic %b, %a[%c] : vector<2xi8>, i32", "vector<2xi8>;i8;i32",
       "vector<2xi8>", "[4,poison] 9 1 = [4,9]; [4,5] 9 2 = ub"},
      {"spirv.VectorShuffle [4 : i32, 0xffffffff : i32, 1 : i32] %a, %b : vector<2xi8>, "
       "vector<3xi8> -> vector<3xi8>",
       "vector<2xi8>;vector<3xi8>", "vector<3xi8>", "[1,2] [3,4,5] = [5,poison,2]"},
      CAST("spirv.Bitcast", "vector<2xi8>", "i16", "[1,2] = 513"),
      {"spirv.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8> : !spirv.array<2 x !spirv.array<2 "
       "x i8>>",
       "i8", "!spirv.array<2 x !spirv.array<2 x i8>>", "0 = [[1,2],[3,4]]"},
  };
  assert_examples(examples, COUNT_OF(examples));
}

TEST(arith_and_math) {
  static const Example examples[] = {
      FLAGGED("arith.addi", "overflow<nsw>", "127 1 = poison; -1 1 = 0"),
      FLAGGED("arith.subi", "overflow<nuw>", "0 1 = poison; -128 1 = 127"),
      FLAGGED("arith.muli", "overflow<nsw, nuw>", "-1 2 = poison; 64 2 = poison; 9 9 = 81"),
      FLAGGED("arith.shli", "overflow<nuw>", "-128 1 = poison; 64 1 = -128; 0 8 = poison"),
      FLAGGED("arith.divsi", "exact", "7 2 = poison; -8 2 = -4; -128 -1 = ub"),
      FLAGGED("arith.shrui", "exact", "7 1 = poison; -2 1 = 127"),
      BINARY("arith.ceildivui", "7 2 = 4; -1 2 = -128; 0 5 = 0; 1 0 = ub"),
      BINARY("arith.ceildivsi", "7 2 = 4; -7 2 = -3; -7 -2 = 4; -128 3 = -42; -128 -1 = ub"),
      BINARY("arith.floordivsi", "7 2 = 3; -7 2 = -4; 7 -2 = -4; -128 -1 = ub; 1 0 = ub"),
      BINARY("arith.remui", "-7 4 = 1; 1 0 = ub"),
      BINARY("arith.remsi", "-7 4 = -3; -128 -1 = ub"),
      {"arith.addui_extended %a, %b : i8, i1", "i8;i8", "i8, i1", "-1 2 = 1 1"},
      {"arith.mulsi_extended %a, %b : i8", "i8;i8", "i8, i8", "-128 3 = -128 -2"},
      {"arith.trunci %a overflow<nsw> : i16 to i8", "i16", "i8", "128 = poison; -128 = -128"},
      CAST("arith.index_cast", "i8", "index", "-1 = -1"),
      CAST("arith.index_castui", "i8", "index", "-1 = 255"),
      CAST("arith.fptosi", "f32", "i8", "-128.5 = -128; 128.0 = poison"),
      CAST("spirv.ConvertFToU", "f32", "i8", "255.5 = -1; 256.0 = ub"),
      {"arith.select %a, %b, %c : i8", "i1;i8;i8", "i8", "0 poison 2 = 2; poison 2 2 = poison"},
      {"ub.poison : vector<2xi8>", "i8", "vector<2xi8>", "0 = [poison,poison]"},
      CAST("builtin.unrealized_conversion_cast", "ui8", "vector<1xi8>", "255 = [-1]"),
      BINARY("math.ipowi", "3 5 = -13; -1 -3 = -1; -1 -2 = 1; 2 -1 = 0; 0 0 = 1; 0 -1 = ub"),
      UNARY("math.ctlz", "0 = 8; 5 = 5"),
      {"index.rems %a, %b", "index;index", "index", "-7 4 = -3; 1 0 = ub"},
      {"index.shl %a, %b", "index;index", "index", "1 40 = 1099511627776; 1 64 = poison"},
      {"index.sizeof", "i8", "index", "0 = 64"},
  };
  assert_examples(examples, COUNT_OF(examples));
}

#define GRID "vector<2x2xi8>"

TEST(vectors_and_maps) {
  static const Example examples[] = {
      {"vector.extract %a[%b, 1] : i8 from " GRID, GRID ";index", "i8",
       "[[1,2],[3,4]] 1 = 4; [[1,2],[3,4]] -1 = poison; [[1,2],[3,4]] 2 = poison"},
      {"vector.extract %a[1] : vector<2xi8> from " GRID, GRID, "vector<2xi8>",
       "[[1,2],[3,4]] = [3,4]"},
      {"vector.insert %b, %a[%c] : vector<2xi8> into " GRID, GRID ";vector<2xi8>;index", GRID,
       "[[1,2],[3,4]] [5,6] 1 = [[1,2],[5,6]]; [[1,2],[3,4]] [5,6] -1 = "
       "[[poison,poison],[poison,poison]]"},
      CAST("vector.broadcast", "vector<2x1xi8>", GRID, "[[1],[2]] = [[1,1],[2,2]]"),
      CAST("vector.broadcast", "vector<2xi8>", GRID, "[1,2] = [[1,2],[1,2]]"),
      CAST("vector.shape_cast", GRID, "vector<4xi8>", "[[1,2],[3,4]] = [1,2,3,4]"),
      CAST("vector.bitcast", GRID, "vector<2x1xi16>", "[[1,2],[3,0]] = [[513],[3]]"),
      {"vector.shuffle %a, %a [3, -1] : vector<2xi8>, vector<2xi8>", "vector<2xi8>", "vector<2xi8>",
       "[1,2] = [2,poison]"},
      {"vector.step : vector<3xindex>", "i8", "vector<3xindex>", "0 = [0,1,2]"},
      {"vector.reduction <mul>, %a, %b : vector<2xi8> into i8", "vector<2xi8>;i8", "i8",
       "[2,3] 4 = 24; [0,poison] 0 = poison"},
      {"vector.mask %b { vector.reduction <minsi>, %a : vector<3xi8> into i8 } : vector<3xi1> -> "
       "i8",
       "vector<3xi8>;vector<3xi1>", "i8", "[poison,5,4] [0,1,1] = 4; [1,5,4] [0,0,0] = poison"},
      {"vector.reduction <minui>, %a : vector<3xi8> into i8", "vector<3xi8>", "i8", "[-1,3,4] = 3"},
      {"vector.reduction <maxsi>, %a : vector<3xi8> into i8", "vector<3xi8>", "i8", "[-1,3,4] = 4"},
      {"vector.reduction <minimumf>, %a : vector<3xf32> into f32", "vector<3xf32>", "f32",
       "[0.0,-0.0,0.0] = -0.0; [2.5,-1.5,0.0] = -1.5"},
      {"affine.apply affine_map<(i)[n] -> (i floordiv n * 100 + i ceildiv n * 10 + i mod "
       "n)>(%a)[%b]",
       "index;index", "index", "-7 3 = -318; 7 3 = 231; 7 0 = ub; 0x7fffffffffffffff 1 = ub"},
      {"affine.max affine_map<(i) -> (-i, 2, i - 9)>(%a)", "index", "index",
       "-5 = 5; 5 = 2; 20 = 11"},
  };
  assert_examples(examples, COUNT_OF(examples));
}

TEST(regions) {
  static const Example examples[] = {
      {"scf.if %a -> i8 { %q = arith.divui %b, %c : i8\n scf.yield %q : i8 } else { scf.yield %b : "
       "i8 }",
       "i1;i8;i8", "i8", "1 9 2 = 4; 0 9 0 = 9; 1 9 0 = ub; poison 9 2 = ub"},
      {"scf.for %i = %a to %b step %c iter_args(%t = %c) -> i8 : i8 {\n"
       "%u = arith.addi %t, %i : i8\n scf.yield %u : i8 }",
       "i8;i8;i8", "i8", "-1 6 3 = 9; 5 5 3 = 3; 0 9 0 = ub; 120 127 9 = ub"},
      {"scf.while (%x = %a) : (i8) -> i8 { %go = arith.cmpi ult, %x, %b : i8\n scf.condition(%go) "
       "%x : i8 }"
       "do { ^bb0(%y: i8): %z = arith.addi %y, %y : i8\n scf.yield %z : i8 }",
       "i8;i8", "i8", "3 40 = 48; 50 40 = 50"},
  };
  assert_examples(examples, COUNT_OF(examples));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(spirv_arithmetic), cmocka_unit_test(spirv_bits_and_logic),
      cmocka_unit_test(spirv_composites), cmocka_unit_test(arith_and_math),
      cmocka_unit_test(vectors_and_maps), cmocka_unit_test(regions),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
