#include "fuzz/campaign/novelty.h"
#include "fuzz/campaign/pipelines.h"
#include "fuzz/campaign/plan.h"
#include "fuzz/findings/avoid.h"
#include "fuzz/mutate/neighbours.h"
#include "oracle/ir/verify.h"
#include "tests/support/programs.h"
#include "tests/support/test.h"

TEST(passes_are_found_in_each_kind_of_command) {
  static const char *const cases[][2] = {
      {"opt -S -passes=gvn,dce -o -", "opt -S -passes=dce,gvn -o -"},
      {"opt -passes='sroa<a;b>,loop(licm,indvars)' | cat",
       "opt -passes='loop(licm,indvars),sroa<a;b>' | cat"},
      {"opt --passes \"function(gvn,dce)\"", "opt --passes \"function(dce,gvn)\""},
      {"mlir-opt --pass-pipeline='builtin.module(func.func(sccp,cse{a=1,2 b=3}))'",
       "mlir-opt --pass-pipeline='builtin.module(func.func(cse{a=1,2 b=3},sccp))'"},
      {"mlir-opt --sccp --cse='a -b' -o - 2>log | x -b -a",
       "mlir-opt --cse='a -b' --sccp -o - 2>log | x -b -a"},
      {"my-opt", "my-opt"},
      {"opt -passes=", "opt -passes="},
      {"opt -passes='b,a(", "opt -passes='a(,b"},
  };
  for (uint32_t i = 0; i < COUNT_OF(cases); i++)
    assert_string_equal(pipeline_sorted(test_arena, cases[i][0]), cases[i][1]);
}

TEST(shuffling_reaches_every_order) {
  Map orders = {0};
  for (uint32_t i = 0; i < 100; i++) {
    const char *order =
        pipeline_shuffled(test_arena, "opt -passes=a,b,c -S", decisions_from_seed(1, i));
    assert_string_equal(pipeline_sorted(test_arena, order), "opt -passes=a,b,c -S");
    map_put_name(test_arena, &orders, order, order);
  }
  assert_int_equal(orders.count, 6);
}

static Strings list_of(const char *name) {
  Strings names = {0};
  if (name)
    LIST_PUSH(test_arena, names, name);
  return names;
}

static Plan plan_for(Aim aim) {
  Plan plan = {test_arena, 7, UINT64_MAX};
  const char *error = choose_grounds(test_arena, &(Rewriter){0}, &aim, &plan.grounds);
  if (error)
    fail_msg("%s", error);
  plan_begin(&plan);
  return plan;
}

// How many programs of a batch hold the text.
static uint32_t count_holding(Plan *plan, Batch batch, const char *text) {
  plan_fill_batch(test_arena, plan, &batch);
  Module **programs =
      plan_programs(test_arena, plan, &batch, ARENA_ARRAY(test_arena, Origin, batch.size));
  uint32_t count = 0;
  for (uint32_t i = 0; i < batch.size; i++) {
    assert_null(module_verify(test_arena, programs[i]));
    count += strstr(printed(programs[i]), text) != NULL;
  }
  return count;
}

static const char rare_program[] = "define i37 @g(i37 %x, i37 %y) {\n"
                                   "  %a = call i37 @llvm.ushl.sat.i37(i37 %x, i37 %y)\n"
                                   "  ret i37 %a\n}\n";

TEST(operations_are_named_as_users_know_them) {
  static const char *const names[] = {"llvm.intr.smax", "llvm.smax", "smax"};
  for (uint32_t i = 0; i < COUNT_OF(names); i++) {
    Plan plan = plan_for((Aim){list_of(i == 2 ? "llvm" : NULL), list_of(names[i])});
    assert_in_range(count_holding(&plan, (Batch){.size = 100}, "@llvm.smax"), 90, 100);
    assert_int_equal(count_holding(&plan, (Batch){.size = 100}, " add "), 0);
  }
}

TEST(a_bad_aim_is_refused) {
  Modules declarations = {0};
  Modules llvm = {0};
  LIST_PUSH(test_arena, declarations, parsed(LANGUAGE_LLVM, "declare void @g()"));
  LIST_PUSH(test_arena, llvm, parsed(LANGUAGE_LLVM, rare_program));
  const struct {
    Aim aim;
    const char *error;
  } cases[] = {
      {{.ops = list_of("arith.add")}, "'arith.add' is no operation"},
      {{list_of("spirv"), list_of("arith.addi")}, "'arith.addi' is no operation"},
      {{list_of("tosa")}, "cannot generate the dialect 'tosa'"},
      {{.files = declarations}, "no function that has semantics"},
      {{list_of("arith"), .files = llvm}, "no function is in the language"},
      {{list_of("arith"), .vary_passes = true}, "two passes"},
  };
  for (uint32_t i = 0; i < COUNT_OF(cases); i++)
    assert_contains(choose_grounds(test_arena, &(Rewriter){0}, &cases[i].aim, &(Grounds){0}),
                    cases[i].error);
}

TEST(the_users_files_are_mutated) {
  Aim aim = {0};
  LIST_PUSH(test_arena, aim.files, parsed(LANGUAGE_LLVM, rare_program));
  Plan plan = plan_for(aim);
  assert_string_equal(plan.grounds.items[0].vocabulary->name, "llvm");
  assert_in_range(count_holding(&plan, (Batch){.size = 200}, "i37"), 100, 200);
  assert_in_range(
      count_holding(&plan, (Batch){.size = 200}, "i37 @llvm.ushl.sat.i37(i37 %x, i37 %y)"), 0, 170);
}

TEST(a_keeper_is_used_from_its_horizon_on) {
  Plan plan = plan_for((Aim){list_of("llvm")});
  Bytes packed = pack_program(test_arena, parsed(LANGUAGE_LLVM, rare_program));
  for (uint32_t i = 0; i < 40; i++)
    assert_true(plan_keep(&plan, 0, packed, 5));
  assert_int_equal(count_holding(&plan, (Batch){.horizon = 4, .first = 100000, .size = 200}, "i37"),
                   0);
  assert_in_range(count_holding(&plan, (Batch){.horizon = 5, .first = 100000, .size = 200}, "i37"),
                  60, 160);
}

TEST(a_late_keeper_gets_more_than_its_share_of_mutants) {
  Plan plan = plan_for((Aim){list_of("llvm")});
  Bytes common = pack_program(
      test_arena, parsed(LANGUAGE_LLVM, "define i8 @g(i8 %x) { %a = add i8 %x, 1 ret i8 %a }"));
  for (uint32_t i = 0; i < 1000; i++)
    plan_keep(&plan, 0, common, 0);
  plan_keep(&plan, 0, pack_program(test_arena, parsed(LANGUAGE_LLVM, rare_program)), 1000);
  plan.lore->surveyed = plan.lore->keepers.count;
  // An even share would be one mutant in a thousand.
  assert_in_range(
      count_holding(&plan, (Batch){.horizon = 1000, .first = 100000, .size = 1000}, "i37"), 10,
      200);
}

TEST(the_smallest_keeper_is_surveyed_first) {
  Plan plan = plan_for((Aim){list_of("llvm")});
  const Module *large = parsed(LANGUAGE_LLVM, "define i8 @g(ptr %p) { %a = load i8, ptr %p\n"
                                              "store i8 1, ptr %p ret i8 %a }");
  Bytes small = pack_program(test_arena, parsed(LANGUAGE_LLVM, rare_program));
  for (uint32_t i = 0; i < 40; i++)
    plan_keep(&plan, 0, i == 7 ? small : pack_program(test_arena, large), 1);
  Batch batch = {.horizon = 1, .first = 100000, .size = 16};
  plan_fill_batch(test_arena, &plan, &batch);
  assert_ptr_equal(batch.surveys.items[0].packed.items, plan.lore->keepers.items[7].packed.items);
}

TEST(each_neighbour_of_a_keeper_is_tried_once) {
  Plan plan = plan_for((Aim){list_of("llvm")});
  const Module *keeper = parsed(LANGUAGE_LLVM, rare_program);
  Bytes packed = pack_program(test_arena, keeper);
  for (uint32_t i = 0; i < 40; i++)
    plan_keep(&plan, 0, packed, i / 39);
  uint32_t next = 0;
  for (uint32_t number = 0; number < 100; number++) {
    Batch batch = {number, .horizon = 1, .first = 100000, .size = 16};
    plan_fill_batch(test_arena, &plan, &batch);
    LIST_EACH (survey, batch.surveys) {
      assert_int_equal(survey->first, next);
      next = survey->end;
    }
  }
  assert_int_equal(next,
                   program_moves(test_arena, keeper, plan.grounds.items->vocabulary, 999).count);
}

TEST(a_strategy_gains_by_what_it_changes_and_keeps) {
  Harvest harvest = {0};
  harvest.of[STRATEGY_FRESH] = (Yield){10000, .cost = 50000};
  harvest.of[STRATEGY_LOOPS] = (Yield){100, 60, 20, .cost = 3000};
  assert_true(strategy_weight(&(Harvest){0}, STRATEGY_FRESH) >
              5 * strategy_weight(&(Harvest){0}, STRATEGY_LOOPS));
  assert_true(strategy_weight(&harvest, STRATEGY_LOOPS) >
              3 * strategy_weight(&harvest, STRATEGY_FRESH));
  assert_int_not_equal(strategy_weight(&harvest, STRATEGY_FRESH), 0);
}

TEST(a_choice_that_finds_new_code_is_made_more_often) {
  Harvest harvest = {0};
  assert_memory_equal(adapted_chances(&harvest).percent, usual_chances.percent, CHANCE_COUNT);
  for (uint32_t i = 0; i < 1000; i++) {
    Origin origin = {0};
    Decisions decisions = decisions_from_seed(1, i);
    decisions.answers = &origin.answers;
    decide(&decisions, CHANCE_SCALABLE);
    harvest_note(&harvest, &origin, 10, decide(&decisions, CHANCE_LADDER));
  }
  Chances chances = adapted_chances(&harvest);
  assert_in_range(chances.percent[CHANCE_LADDER], 2 * usual_chances.percent[CHANCE_LADDER], 90);
  assert_in_range(chances.percent[CHANCE_SCALABLE], usual_chances.percent[CHANCE_SCALABLE] - 4,
                  usual_chances.percent[CHANCE_SCALABLE] + 4);
}

TEST(the_sketches_that_the_tool_changes_are_drawn_most) {
  enum { CHANGED = 5, DRAWS = 200 };
  Harvest harvest = {0};
  for (uint32_t i = 0; i < 1000 * MOST_SKETCHES; i++) {
    Origin origin = {STRATEGY_SKETCHES, .answers.sketch = (uint8_t)(1 + i % MOST_SKETCHES)};
    harvest_note(&harvest, &origin, 1, false);
    if (origin.answers.sketch == CHANGED)
      harvest_note_change(&harvest, &origin);
  }
  Chances chances = adapted_chances(&harvest);
  Plan plan = plan_for((Aim){list_of("llvm")});
  uint32_t drawn = 0;
  for (uint32_t i = 0; i < DRAWS; i++) {
    Decisions decisions = decisions_from_seed(1, i);
    decisions.chances = &chances;
    decisions.answers = &(Answers){0};
    generate_by(test_arena, STRATEGY_SKETCHES, plan.grounds.items->vocabulary, &decisions);
    drawn += decisions.answers->sketch == CHANGED;
  }
  assert_in_range(drawn, DRAWS / 8, DRAWS / 2);
}

static Module *program_of(const char *body) {
  return parsed(LANGUAGE_LLVM,
                arena_format(test_arena, "define i8 @f(i8 %%x) {\n%s\nret i8 %%r\n}", body));
}

static Trial trial_between(const char *source, const char *target) {
  return (Trial){program_of(source)->functions.items[0], program_of(target)->functions.items[0]};
}

static Signs signs_of(const char *source, const char *target) {
  Trial trial = trial_between(source, target);
  return trial_signs(test_arena, &trial);
}

static uint32_t count_new(Signs known, Signs signs) {
  uint32_t count = signs.count;
  LIST_EACH (sign, signs)
    LIST_EACH (old, known)
      count -= *old == *sign;
  return count;
}

TEST(signs_tell_rewrites_apart_but_not_their_constants) {
  Signs shift = signs_of("%r = mul i8 %x, 4", "%r = shl i8 %x, 2");
  assert_int_equal(count_new(shift, signs_of("%r = mul i8 %x, 8", "%r = shl i8 %x, 3")), 0);
  assert_int_not_equal(count_new(shift, signs_of("%r = udiv i8 %x, 4", "%r = lshr i8 %x, 2")), 0);
  assert_int_not_equal(count_new(shift, signs_of("%r = mul nsw i8 %x, 4", "%r = shl nsw i8 %x, 2")),
                       0);
}

TEST(a_cause_names_the_operations_that_changed_places) {
  Trial moved = trial_between("%a = freeze i8 %x\n%r = or i8 %a, 1",
                              "%a = or disjoint i8 %x, 1\n%r = freeze i8 %a");
  assert_string_equal(trial_operations(test_arena, &moved),
                      "llvm.freeze llvm.or => llvm.freeze llvm.or");
  Trial flagged = trial_between("%a = freeze i8 %x\n%r = or i8 %a, 1",
                                "%a = freeze i8 %x\n%r = or disjoint i8 %a, 1");
  assert_string_equal(trial_operations(test_arena, &flagged), "llvm.or => llvm.or");
}

TEST(a_suspect_without_the_flags_of_an_example_is_less_like_it) {
  Example example = {VERDICT_WRONG, program_of("%r = mul nsw i8 %x, 3")};
  static const struct {
    const char *body;
    Likeness likeness;
  } cases[] = {{"%r = add nsw i8 %x, 3", LIKENESS_NONE},
               {"%r = mul i8 %x, %x", LIKENESS_OPERATIONS},
               {"%r = mul nuw nsw i8 %x, %x", LIKENESS_INGREDIENTS}};
  for (uint32_t i = 0; i < COUNT_OF(cases); i++)
    assert_int_equal(example_likeness(test_arena, &example,
                                      &(Suspect){VERDICT_WRONG, program_of(cases[i].body)}),
                     cases[i].likeness);
}

TEST(lanes_past_the_end_are_avoided_once_they_have_crashed_the_tool_twice) {
#define TAKEN(lane, op)                                                                            \
  program_of("%a = extractelement <2 x i8> splat (i8 7), i8 " lane "\n%r = " op " i8 %a, %x")
  Examples examples = {0};
  LIST_PUSH(test_arena, examples, (Example){VERDICT_CRASH, TAKEN("2", "add")});
  LIST_PUSH(test_arena, examples, (Example){VERDICT_CRASH, TAKEN("9", "sub"), .horizon = 1});
  assert_false(
      program_meets_frailty(TAKEN("5", "mul"), examples_frailty(test_arena, &examples, 0)));
  Frailty frailty = examples_frailty(test_arena, &examples, 1);
  assert_true(program_meets_frailty(TAKEN("5", "mul"), frailty));
  assert_false(program_meets_frailty(TAKEN("1", "add"), frailty));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(passes_are_found_in_each_kind_of_command),
      cmocka_unit_test(shuffling_reaches_every_order),
      cmocka_unit_test(operations_are_named_as_users_know_them),
      cmocka_unit_test(a_bad_aim_is_refused),
      cmocka_unit_test(lanes_past_the_end_are_avoided_once_they_have_crashed_the_tool_twice),
      cmocka_unit_test(the_users_files_are_mutated),
      cmocka_unit_test(a_keeper_is_used_from_its_horizon_on),
      cmocka_unit_test(a_late_keeper_gets_more_than_its_share_of_mutants),
      cmocka_unit_test(the_smallest_keeper_is_surveyed_first),
      cmocka_unit_test(each_neighbour_of_a_keeper_is_tried_once),
      cmocka_unit_test(a_strategy_gains_by_what_it_changes_and_keeps),
      cmocka_unit_test(a_choice_that_finds_new_code_is_made_more_often),
      cmocka_unit_test(the_sketches_that_the_tool_changes_are_drawn_most),
      cmocka_unit_test(signs_tell_rewrites_apart_but_not_their_constants),
      cmocka_unit_test(a_cause_names_the_operations_that_changed_places),
      cmocka_unit_test(a_suspect_without_the_flags_of_an_example_is_less_like_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
