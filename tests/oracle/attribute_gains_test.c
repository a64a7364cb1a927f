// For each row of the table of attributes that has a meaning, a target that gains it wrongly and
// one that gains it rightly. The cases are model-labelled, from LangRef.
#include "oracle/ir/attribute_table.h"
#include "oracle/support/text.h"
#include "tests/support/programs.h"
#include "tests/support/test.h"

static const char surroundings[] =
    "@g = global i8 0\n@slot = global ptr null\n@fixed = constant i8 1\n"
    "@pointer = constant ptr @wide\n@wide = global i64 0, align 8\n"
    "declare void @use(ptr)\ndeclare ptr @make(i64)\ndeclare void @release(ptr) "
    "allockind(\"free\")\n"
    "declare ptr @malloc(i64)\ndeclare void @free(ptr)\ndeclare ptr @aligned_alloc(i64, i64)\n"
    "declare i64 @strlen(ptr)\ndeclare double @fabs(double)\ndeclare ptr @_Znwm(i64) nobuiltin\n"
    "!0 = !{!\"root\"}\n!1 = !{!\"int\", !0, i64 0}\n!2 = !{!\"float\", !0, i64 0}\n"
    "!3 = !{!1, !1, i64 0}\n!4 = !{!2, !2, i64 0}\n!5 = !{!{!\"scope\", !{!\"domain\"}}}\n"
    "!6 = distinct !{!6, !{!\"llvm.loop.mustprogress\"}}\n";

// Each function is what follows `define`, with `;` between lines and ^ for its name. The target has
// `text` in place of $, and the source has `before`, or nothing.
typedef struct {
  const char *row, *text;
  const char *wrongly;
  const char *rightly; // if NULL, the first with `text` on both sides
  const char *before;
} Gain;

#define ON_POINTER(body) "void ^(ptr $ %p) {;" body ";ret void;}"
#define ON_BODY(body) "void ^(ptr %p) $ {;" body ";ret void;}"
#define DOING(body) "void ^(ptr %p, ptr %q) {;" body ";ret void;}"
#define GIVING(type, body) type " ^(ptr %p, ptr %q) {;" body ";ret " type " %r;}"
#define RESULT(type, value) "$ " type " ^(" type " %x) {;ret " type " " value ";}"
#define ADDING(operation) "i8 ^(i8 noundef %x) $ {;%r = " operation " i8 5, %x;ret i8 %r;}"
#define READS "load i8, ptr %p;store i8 %1, ptr @g"
#define WRITES "store i8 1, ptr %p"
#define SPINS "br label %loop;loop:;%c = icmp eq ptr %p, null;br i1 %c, label %loop, label %end"
#define COUNTS                                                                                     \
  "br label %loop;loop:;%c = phi i1 [1, %0], [0, %loop];br i1 %c, label %loop, label %end"
#define LOCALS "%a = alloca i32;%b = alloca i32;store i32 0, ptr %a;store i32 0, ptr %b;"
#define PASSED(name, type)                                                                         \
  {name, name, "void ^(ptr %f, " type " %x) {;call void %f(" type " $ %x);ret void;}"}
#define PASSED_AS(name, text) {name, text, DOING("call void %p(ptr $ %q)")}
#define LOADED(name, node)                                                                         \
  {name, ", " name " " node, GIVING("ptr", "%r = load ptr, ptr %p $"),                             \
   GIVING("ptr", "%r = load ptr, ptr @pointer $")}
#define COPY(to, from) "call void @llvm.memcpy(ptr " to ", ptr " from ", i64 4, i1 false) $"

static const Gain gains[] = {
    {"noundef", "noundef", RESULT("i8", "%x"), RESULT("i8", "1")},
    {"nonnull", "nonnull", RESULT("ptr", "%x"), RESULT("ptr", "@g")},
    {"align", "align 8", RESULT("ptr", "%x"), RESULT("ptr", "@wide")},
    {"dereferenceable", "dereferenceable(8)", RESULT("ptr", "@g"), RESULT("ptr", "@wide")},
    {"dereferenceable_or_null", "dereferenceable_or_null(8)", RESULT("ptr", "@g"),
     RESULT("ptr", "null")},
    {"range", "range(i8 0, 2)", RESULT("i8", "2"), RESULT("i8", "1")},
    {"nofpclass", "nofpclass(nan)", RESULT("half", "%x"), RESULT("half", "1.0")},
    {"noalias", "noalias", ON_POINTER(READS), ON_POINTER(WRITES)},
    {"captures", "captures(none)", ON_POINTER("store ptr %p, ptr @slot"), ON_POINTER(WRITES)},
    {"readnone", "readnone", ON_POINTER(READS), ON_POINTER("store i8 1, ptr @g")},
    {"writeonly", "writeonly", ON_POINTER(READS), ON_POINTER(WRITES)},
    {"readonly", "readonly", ON_POINTER(WRITES), ON_POINTER(READS)},
    {"returned", "returned", "i8 ^(i8 $ %x) {;ret i8 1;}", "i8 ^(i8 noundef $ %x) {;ret i8 %x;}"},
    {"nofree", "nofree", ON_POINTER("call void @free(ptr %p)"), ON_POINTER(WRITES)},
    {"writable", "writable", DOING("call void @use(ptr $ dereferenceable(1) @fixed)"),
     DOING(LOCALS "call void @use(ptr $ dereferenceable(1) %a)")},
    // Only the callers could justify these two.
    {"dead_on_unwind", "dead_on_unwind", ON_POINTER(WRITES ";call void @use(ptr null)")},
    {"dead_on_return", "dead_on_return", ON_POINTER(WRITES)},
    {"initializes", "initializes((0, 1))", ON_POINTER(READS ";" WRITES), ON_POINTER(WRITES)},
    {"allocptr", "allocptr", DOING("call void @release(ptr $ %p);" WRITES),
     DOING("call void @free(ptr $ %p)")},
    {"allocalign", "allocalign", GIVING("ptr", "%r = call ptr @make(i64 $ 16)"),
     GIVING("ptr", "%r = call ptr @aligned_alloc(i64 $ 16, i64 16)")},
    PASSED("signext", "i8"),
    PASSED("zeroext", "i8"),
    PASSED("noext", "i8"),
    PASSED("inreg", "i8"),
    PASSED("nest", "ptr"),
    PASSED("swiftself", "ptr"),
    PASSED("swiftasync", "ptr"),
    PASSED_AS("alignstack", "alignstack(16)"),
    PASSED_AS("byval", "byval(i8)"),
    PASSED_AS("sret", "sret(i8)"),
    PASSED_AS("byref", "byref(i8)"),
    {"elementtype", "elementtype(i64)", DOING("call void asm \"inc $0\", \"=*m\"(ptr $ %p)"),
     .before = "elementtype(i8)"},
    {"cc", "fastcc", DOING("call $ void %p()")},

    {"noreturn", "noreturn", ON_BODY(WRITES),
     DOING("call void @use(ptr %p) nounwind $;unreachable")},
    {"willreturn", "willreturn", ON_BODY("call void @use(ptr %p)"), ON_BODY(WRITES)},
    {"nounwind", "nounwind", ON_BODY("call void @use(ptr %p)"), ON_BODY(WRITES)},
    {"nofree", "nofree", ON_BODY("call void @free(ptr %p)"), ON_BODY(WRITES)},
    {"mustprogress", "mustprogress", ON_BODY(SPINS ";end:"), ON_BODY(WRITES)},
    {"speculatable", "speculatable", ADDING("udiv"), "i8 ^(i8 %x) $ {;ret i8 %x;}"},
    {"norecurse", "norecurse", ON_BODY("call void @use(ptr %p)"), ON_BODY(WRITES)},
    {"nosync", "nosync", ON_BODY("fence seq_cst"), ON_BODY(WRITES)},
    {"nocallback", "nocallback", DOING("call void @use(ptr %p) $"),
     GIVING("i64", "%r = call i64 @strlen(ptr %p) $")},
    {"nocreateundeforpoison", "nocreateundeforpoison", ADDING("add nsw"), ADDING("add")},
    {"memory", "memory(argmem: readwrite)", ON_BODY(READS), ON_BODY(WRITES)},
    {"vscale_range", "vscale_range(1,2)", "i8 ^() $ {;%r = call i8 @llvm.vscale.i8();ret i8 %r;}",
     .before = "vscale_range(1,4)"},
    // These three promise less, so it is their loss that can be wrong.
    {"null_pointer_is_valid", "", "i8 ^(ptr %p) $ {;%r = load i8, ptr %p;ret i8 %r;}",
     .before = "null_pointer_is_valid"},
    {"nobuiltin", "", GIVING("double", "%r = call double @fabs(double -1.0) $"),
     DOING("call void @use(ptr %p) $"), "nobuiltin"},
    {"\"no-builtin*\"", "", "double ^() $ {;%r = call double @fabs(double -1.0);ret double %r;}",
     ON_BODY("call void @use(ptr %p)"), "\"no-builtins\""},
    {"builtin", "builtin", GIVING("i8", "%a = call ptr @_Znwm(i64 1) $;%r = load i8, ptr %a"),
     GIVING("double", "%r = call double @fabs(double -1.0) $")},
    {"allockind", "allockind(\"alloc,uninitialized\")",
     GIVING("i8", "%a = call ptr @make(i64 1) $;%r = load i8, ptr %a"),
     GIVING("ptr", "%r = call ptr @malloc(i64 1) $")},
    {"allocsize", "allocsize(0)", GIVING("ptr", "%r = call ptr @make(i64 4) $"),
     GIVING("ptr", "%r = call ptr @malloc(i64 4) $")},
    {"\"alloc-family\"", "\"alloc-family\"=\"malloc\"",
     GIVING("ptr", "%r = call ptr @make(i64 4) allockind(\"alloc\") $"),
     GIVING("ptr", "%r = call ptr @malloc(i64 4) $")},
    {"tail", "tail", DOING(LOCALS "$ call void @use(ptr %a)"), DOING("$ call void @use(ptr %p)")},
    {"musttail", "musttail", "void ^(ptr %p) {;" LOCALS "$ call void @use(ptr %a);ret void;}",
     "void ^(ptr %p) {;$ call void @use(ptr %p);ret void;}"},

    {"!range", ", !range !{i8 1, i8 3}", GIVING("i8", "%r = load i8, ptr %p $"),
     GIVING("i8", "%r = load i8, ptr @fixed $")},
    LOADED("!nonnull", "!{}"),
    LOADED("!noundef", "!{}"),
    LOADED("!align", "!{i64 8}"),
    LOADED("!dereferenceable", "!{i64 8}"),
    LOADED("!dereferenceable_or_null", "!{i64 8}"),
    LOADED("!invariant.load", "!{}"),
    {"!tbaa", ", !tbaa !4", GIVING("i32", "store i32 1, ptr %p, !tbaa !3;%r = load i32, ptr %q $"),
     GIVING("i32", LOCALS "store i32 1, ptr %a, !tbaa !3;%r = load i32, ptr %b $")},
    {"!tbaa.struct", ", !tbaa.struct !{i64 0, i64 4, !4}",
     DOING("store i32 1, ptr %p, !tbaa !3;" COPY("%q", "%p")),
     GIVING("i32", LOCALS COPY("%a", "%b") ";%r = load i32, ptr %a")},
    {"!alias.scope", ", !alias.scope !5",
     GIVING("i32", "store i32 1, ptr %p, !noalias !5;%r = load i32, ptr %q $"),
     GIVING("i32", LOCALS "store i32 1, ptr %p, !noalias !5;%r = load i32, ptr %b $")},
    {"!noalias", ", !noalias !5",
     GIVING("i32", "store i32 1, ptr %p, !alias.scope !5;%r = load i32, ptr %q $"),
     GIVING("i32", LOCALS "store i32 1, ptr %p, !alias.scope !5;%r = load i32, ptr %b $")},
    {"!callees", ", !callees !{ptr @use}", DOING("call void %p(ptr %q) $"),
     DOING("call void @use(ptr %q) $")},
    {"llvm.loop.mustprogress", ", !llvm.loop !6", DOING(SPINS " $;end:"), DOING(COUNTS " $;end:")},
};

static void define(FILE *out, const char *name, const char *pattern, const char *filling) {
  fputs("define ", out);
  for (const char *at = pattern; *at; at++)
    if (*at == '^' || (*at == '$' && at[1] != '0'))
      fputs(*at == '^' ? name : filling, out);
    else
      fputc(*at == ';' ? '\n' : *at, out);
  fputc('\n', out);
}

static bool is_judged_well(const Gain *gain, bool is_right) {
  const char *pattern = is_right && gain->rightly ? gain->rightly : gain->wrongly;
  const char *before = is_right && !gain->rightly ? gain->text : gain->before;
  Text text;
  fputs(surroundings, text_begin(&text));
  define(text.stream, "@src", pattern, before ? before : "");
  define(text.stream, "@tgt", pattern, gain->text);
  CheckResult result = checked(LANGUAGE_LLVM, text_finish(&text, test_arena), NULL);
  if (is_right ? result.verdict == VERDICT_PROVED
               : result.verdict == VERDICT_WRONG || verdict_is_undecided(result.verdict))
    return true;
  print_error("%s, gained %s: %s %s\n", gain->row, is_right ? "rightly" : "wrongly",
              verdict_name(result.verdict), result.reason ? result.reason : "");
  return false;
}

TEST(a_wrong_gain_is_never_proved_and_a_right_one_is) {
  uint32_t failures = 0;
  for (const Gain *gain = gains; gain < gains + COUNT_OF(gains); gain++)
    failures += (uint32_t)(!is_judged_well(gain, false) + !is_judged_well(gain, true));
  assert_int_equal(failures, 0);
}

TEST(each_row_with_a_meaning_has_its_cases) {
  uint32_t rows = 0;
  for (const AttributeRow *row = attribute_rows; row->force != FORCE_NONE; row++, rows++) {
    const Gain *gain = gains;
    while (strcmp(gain->row, row->name) != 0)
      if (++gain == gains + COUNT_OF(gains))
        fail_msg("%s has no cases", row->name);
  }
  assert_int_equal(rows, COUNT_OF(gains));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_row_with_a_meaning_has_its_cases),
      cmocka_unit_test(a_wrong_gain_is_never_proved_and_a_right_one_is),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
