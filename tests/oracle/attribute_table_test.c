// The table of attributes, against LLVM's own lists and against docs/llvm.md.
#include "oracle/ir/attribute_table.h"
#include "oracle/support/text.h"
#include "tests/support/programs.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <llvm-c/Core.h>

#define ON_DEFINITION(name) {name, "define void @f() " name " {\n ret void\n}"}
#define ON_POINTER(name, rest) {name, "define void @f(ptr " name rest " %p) {\n ret void\n}"}
#define ON(name, instruction, node)                                                                \
  {"!" name, "define void @f(ptr %p) {\n " instruction ", !" name " " node "\n ret void\n}"}
#define LOAD "load ptr, ptr %p"

// Each kind that is left without a row on purpose.
static const struct {
  const char *name, *example;
} refused[] = {
    ON_DEFINITION("naked"),
    ON_DEFINITION("returns_twice"),
    ON_DEFINITION("strictfp"),
    ON_DEFINITION("presplitcoroutine"),
    ON_DEFINITION("coro_only_destroy_when_complete"),
    ON_DEFINITION("coro_elide_safe"),
    ON_POINTER("inalloca", "(i8)"),
    ON_POINTER("preallocated", "(i8)"),
    ON_POINTER("swifterror", ""),
    ON("fpmath", "fadd float 1.0, 1.0", "!{float 2.5}"),
    ON("llvm.mem.parallel_loop_access", LOAD, "!{}"),
    ON("invariant.group", LOAD, "!{}"),
    ON("absolute_symbol", LOAD, "!{}"),
    ON("llvm.access.group", LOAD, "!{}"),
    ON("callback", LOAD, "!{}"),
    ON("llvm.preserve.access.index", LOAD, "!{}"),
    ON("coro.outside.frame", "alloca i8", "!{}"),
    ON("mmra", LOAD, "!{!\"a\", !\"b\"}"),
    ON("noalias.addrspace", LOAD, "!{i32 5, i32 6}"),
    ON("nofree", "inttoptr i64 1 to ptr", "!{}"),
    ON("captures", "store ptr %p, ptr %p", "!{!\"address\"}"),
    ON("implicit.ref", LOAD, "!{}"),
};

static void assert_decided(const char *name) {
  bool has_row = attribute_row(name, (Place) ~(IN_HEADING | IN_LOOP));
  for (size_t i = 0; i < COUNT_OF(refused); i++) {
    if (strcmp(refused[i].name, name) != 0)
      continue;
    assert_false(has_row);
    const char *why = module_function(parsed(LANGUAGE_LLVM, refused[i].example), "f")->unsupported;
    assert_non_null(why);
    assert_contains(why, name);
    return;
  }
  if (!has_row)
    fail_msg("%s has no row, and is not listed as refused", name);
}

// The words that a sed script prints from one of LLVM's headers.
static char *names_in(const char *header, const char *script) {
  Finished sed =
      shell(NULL, "sed -nE '%s' \"$(llvm-config-22 --includedir)/llvm/IR/%s\"", script, header);
  assert_int_equal(sed.status, 0);
  return arena_string(test_arena, sed.out);
}

TEST(each_of_llvms_attributes_has_a_row_or_is_refused) {
  char *names = names_in("Attributes.inc", "s/^ATTRIBUTE_ENUM\\(\\w+,(\\w+)\\)$/\\1/p");
  uint32_t count = 0;
  for (const char *name; *(name = strsep(&names, "\n")); count++) {
    assert_int_not_equal(LLVMGetEnumAttributeKindForName(name, strlen(name)), 0);
    assert_decided(name);
  }
  assert_int_equal(count + 1, LLVMGetLastEnumAttributeKind());
}

TEST(each_of_llvms_kinds_of_metadata_has_a_row_or_is_refused) {
  char *names = names_in("FixedMetadataKinds.def", "s/^[^#].*\"([a-zA-Z_.]+)\",.*/!\\1/p");
  uint32_t count = 0;
  for (const char *name; *(name = strsep(&names, "\n")); count++)
    assert_decided(name);
  LLVMContextRef context = LLVMContextCreate();
  assert_int_equal(count, LLVMGetMDKindIDInContext(context, "new", strlen("new")));
  LLVMContextDispose(context);
}

// The loops over the stored rows end at the first that is not.
TEST(the_stored_rows_come_first) {
  const AttributeRow *past = attribute_rows;
  EACH_STORED_ATTRIBUTE (row)
    past = row + 1;
  for (; past->name; past++)
    assert_int_equal(past->size, 0);
}

// A field with no row would be left out of equality.
TEST(the_rows_cover_every_field) {
  ValueAttributes value;
  CallAttributes call;
  memset(&value, 0xFF, sizeof value);
  memset(&call, 0xFF, sizeof call);
  value.flags = 2 * VALUE_NOEXT - 1;
  call.flags = 2 * CALL_NO_NEW_POISON - 1;
  while (attribute_take(RECORD_VALUE, &value, UINT32_MAX) ||
         attribute_take(RECORD_CALL, &call, UINT32_MAX))
    continue;
  assert_false(value.flags || value.uncaptured || value.nofpclass || value.range_count ||
               value.initialised_count || value.align || value.dereferenceable ||
               value.dereferenceable_or_null || value.stack_align || value.byval || value.sret ||
               value.byref || value.element_type);
  assert_false(call.flags || call.bans || call.convention || call.vscale_min || call.vscale_max ||
               call.allocator.kind || call.allocator.size || call.allocator.count ||
               call.allocator.family);
}

static const char *place_name(uint32_t places) {
  static const FlagSpelling names[] = {{"value", ON_VALUE},       {"parameter", ON_PARAMETER},
                                       {"function", ON_FUNCTION}, {"call", IN_HEADING},
                                       {"access", AT_ACCESS},     {"load, call", AT_LOAD | AT_CALL},
                                       {"load", AT_LOAD},         {"call", AT_CALL},
                                       {"loop", IN_LOOP},         {0}};
  for (const FlagSpelling *name = names; name->name; name++)
    if (name->bits == places)
      return name->name;
  fail_msg("no name for the places %#x", places);
  return NULL;
}

static const char *tables(void) {
  static const char *const forces[] = {"poison", "undefined", "ABI", "meaning"};
  Text text;
  FILE *out = text_begin(&text);
  fputs("| Name | On | Force | What it says |\n|---|---|---|---|\n", out);
  const AttributeRow *row = attribute_rows;
  for (; row->force != FORCE_NONE; row++)
    fprintf(out, "| `%s` | %s | %s | %s |\n", row->name, place_name(row->places),
            forces[row->force], row->says);
  fputs("\n| Why it is passed over | Names |\n|---|---|\n", out);
  Map seen = {0};
  for (; row->name; row++) {
    if (map_get_name(&seen, row->says))
      continue;
    map_put_name(test_arena, &seen, row->says, row);
    fprintf(out, "| It %s |", row->says);
    for (const AttributeRow *alike = row; alike->name; alike++)
      if (strcmp(alike->says, row->says) == 0)
        fprintf(out, "%s `%s`", alike == row ? "" : ",", alike->name);
    fputs(" |\n", out);
  }
  return text_finish(&text, test_arena);
}

TEST(the_manual_lists_the_rows) {
  if (strstr(file_text("docs/llvm.md"), tables()))
    return;
  fputs(tables(), stderr);
  fail_msg("docs/llvm.md should hold the tables above");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_of_llvms_attributes_has_a_row_or_is_refused),
      cmocka_unit_test(each_of_llvms_kinds_of_metadata_has_a_row_or_is_refused),
      cmocka_unit_test(the_stored_rows_come_first),
      cmocka_unit_test(the_rows_cover_every_field),
      cmocka_unit_test(the_manual_lists_the_rows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
