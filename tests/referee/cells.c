// Whole programs on cells: their globals, helper, objects and attributes.
#include "tests/referee/body.h"

typedef struct {
  const char *constant, *cell, *variable;
} Globals;

static uint32_t initial_number(Writer *w) {
  uint32_t number = below(w, 200);
  return number + is_edited(w, EDIT_INITIALISER);
}

static const char *define_cell(Writer *w, const char *name, const char *kind, const char *next) {
  emit(w, "%s = %s %%cell { i32 %u, i16 5, i16 300, ptr %s }, align 8", name, kind,
       initial_number(w), next);
  return name;
}

static Globals write_globals(Writer *w, uint32_t number) {
  Globals globals = {0};
  if (chance(w, 25))
    globals.constant = define_cell(
        w, arena_format(w->arena, "@table%u", number),
        chance(w, 50) ? "private unnamed_addr constant" : "internal constant", "@defined");
  if (chance(w, 15)) {
    const char *name = arena_format(w->arena, "@own%u", number);
    globals.cell = define_cell(w, name, "internal global", name);
  }
  if (chance(w, 30)) {
    globals.variable = arena_format(w->arena, "@count%u", number);
    emit(w, "%s = internal global i32 %u", globals.variable, initial_number(w));
  }
  return globals;
}

static void add_globals(Body *body, Globals globals) {
  if (!body->is_closed && chance(body->writer, 40))
    add_pointer(body, chance(body->writer, 50) ? "@defined" : "@outside", ALL_RIGHTS);
  if (globals.constant)
    add_pointer(body, globals.constant, 0);
  if (globals.cell)
    add_pointer(body, globals.cell, ALL_RIGHTS);
  if (globals.variable)
    LIST_PUSH(body->writer->arena, body->variables, globals.variable);
}

static void initialise_cell(Body *body, const char *cell, bool is_zeroed, Rights rights) {
  Writer *w = body->writer;
  if (body->pointers.count && chance(w, 25)) {
    emit(w, "call void @llvm.memcpy.p0.p0.i64(ptr align 8 %s, ptr align 8 %s, i64 16, i1 false)",
         cell, pick_pointer(body, 0).name);
    add_pointer(body, cell, rights);
    return;
  }
  if (!is_zeroed && chance(w, 30))
    emit(w, "call void @llvm.memset.p0.i64(ptr %s, i8 %u, i64 8, i1 false)", cell, below(w, 3));
  else if (!is_zeroed)
    emit(w, "store i64 %u, ptr %s, align 8", below(w, 1000), cell);
  add_pointer(body, cell, rights);
  const char *next = pick_pointer(body, ALL_RIGHTS).name;
  emit(w, "store ptr %s, ptr %s, align 8", next, next_field(body, cell));
}

// Returns the instruction that ends the new cell's life, or NULL.
static const char *write_object(Body *body, Rights rights) {
  Writer *w = body->writer;
  bool has_end = chance(w, 50);
  if (rights == ALL_RIGHTS && chance(w, 30)) {
    bool is_zeroed = chance(w, 30);
    const char *cell =
        compute(w, "call ptr %s", is_zeroed ? "@calloc(i64 1, i64 16)" : "@malloc(i64 16)");
    initialise_cell(body, cell, is_zeroed, rights);
    return has_end ? arena_format(w->arena, "call void @free(ptr %s)", cell) : NULL;
  }
  const char *cell = compute(w, "alloca %s, align 8", chance(w, 70) ? "%cell" : "[16 x i8]");
  if (has_end)
    emit(w, "call void @llvm.lifetime.start.p0(ptr %s)", cell);
  initialise_cell(body, cell, false, rights);
  return has_end ? arena_format(w->arena, "call void @llvm.lifetime.end.p0(ptr %s)", cell) : NULL;
}

// What lives in the helper's frame never escapes, since it would dangle.
static Helper write_helper(Body body, Globals globals, uint32_t number) {
  static const char *const linkages[] = {"internal", "internal", "dso_local"};
  Writer *w = body.writer;
  Helper helper = {arena_format(w->arena, "@helper%u", number)};
  helper.returns_pointer = chance(w, 35);
  helper.takes_copy = chance(w, 15);
  const char *linkage = PICK(w, linkages);
  emit(w, "define %s %s %s(ptr noundef %%a, ptr%s %%b, i32 noundef %%n) %s {", linkage,
       helper.returns_pointer ? "ptr" : "i32", helper.name,
       helper.takes_copy ? " byval(%cell) align 8" : "", chance(w, 40) ? "noinline" : "");
  add_globals(&body, globals);
  add_number(&body, "%n");
  add_pointer(&body, "%a", ALL_RIGHTS);
  add_pointer(&body, "%b", helper.takes_copy ? MAY_WRITE : ALL_RIGHTS);
  const char *end = chance(w, 15) ? write_object(&body, MAY_WRITE) : NULL;
  write_statements(&body, 1 + below(w, 3));
  const char *result =
      helper.returns_pointer ? pick_pointer(&body, ALL_RIGHTS).name : combine_observed(&body);
  if (end)
    emit(w, "%s", end);
  emit(w, "ret %s %s\n}", helper.returns_pointer ? "ptr" : "i32", result);
  return helper;
}

static const char *pointer_parameter(Body *body, const char *name, Rights rights,
                                     bool *is_noalias) {
  static const char *const truths[] = {"", "noundef", "noundef",
                                       "noundef nonnull align 8 dereferenceable(16)"};
  if (body->is_closed)
    return "";
  add_pointer(body, name, rights);
  *is_noalias = chance(body->writer, 15);
  body->has_noalias |= *is_noalias;
  return arena_format(body->writer->arena, "%s%s%s%s", PICK(body->writer, truths),
                      *is_noalias ? " noalias" : "", rights & MAY_WRITE ? "" : " readonly",
                      rights & MAY_ESCAPE ? "" : " captures(none)");
}

static void write_header(Body *body, Program *program, uint32_t number) {
  static const struct Promise {
    const char *on_p, *on_x, *on_function;
    Facts refuted_by;
  } promises[] = {
      {"readonly", "", "", FACT_WROTE_THROUGH_P},
      {"captures(none)", "", "", FACT_CAPTURED_P},
      {"captures(address)", "", "", FACT_CAPTURED_P},
      {"", "", "memory(read)", FACT_WROTE},
      {"", "", "memory(argmem: readwrite, inaccessiblemem: readwrite)",
       FACT_WROTE_BEYOND_ARGUMENTS},
      {"", "returned", "", FACT_RESULT_IS_NOT_X},
  };
  static const Rights rights[] = {ALL_RIGHTS, ALL_RIGHTS, ALL_RIGHTS, MAY_WRITE, 0};
  Writer *w = body->writer;
  const char *q = pointer_parameter(body, "%q", PICK(w, rights), &program->is_noalias[1]);
  const char *p = pointer_parameter(body, "%p", ALL_RIGHTS, &program->is_noalias[0]);
  struct Promise promise = {"", "", ""};
  if (!body->is_closed && is_edited(w, EDIT_PROMISE_TO_CALLER))
    promise = RANDOM_PICK(&w->damage, promises);
  if (!body->is_closed && !program->is_noalias[0] && is_edited(w, EDIT_PROMISE_INSIDE))
    promise.on_p = "noalias";
  program->refuted_by = promise.refuted_by;
  const char *noundef = body->is_closed || chance(w, 70) ? "noundef" : "";
  emit(w, "define i32 @f%u(ptr %s %s %%p, ptr %s %%q, i32 %s %s %%x, i32 %s %%y) %s %s {", number,
       p, promise.on_p, q, noundef, promise.on_x, noundef, chance(w, 50) ? "nounwind" : "",
       promise.on_function);
  add_number(body, "%x");
  add_number(body, "%y");
}

Program write_cell_program(Writer *w, uint32_t number) {
  Program program = {.is_closed = chance(w, 25)};
  Body body = {w, program.is_closed, .has_tbaa = chance(w, 40)};
  body.usual_field = chance(w, 70) ? 0 : 1;
  Globals globals = program.is_closed ? (Globals){0} : write_globals(w, number);
  if (chance(w, 25))
    body.helper = write_helper(body, globals, number);
  write_header(&body, &program, number);
  add_globals(&body, globals);
  if (chance(w, 15)) {
    LIST_PUSH(w->arena, body.variables, compute(w, "alloca i32"));
    emit(w, "store i32 %s, ptr %s", pick_number(&body), LIST_LAST(body.variables));
  }
  const char *ends[3] = {0};
  for (uint32_t i = program.is_closed + below(w, 3); i > 0; i--)
    ends[i - 1] = write_object(&body, ALL_RIGHTS);
  write_statements(&body, 2 + below(w, 5));
  for (uint32_t i = 0; i < COUNT_OF(ends); i++)
    if (ends[i] && is_edited(w, EDIT_EARLY_END)) {
      emit(w, "%s", ends[i]);
      ends[i] = NULL;
    }
  write_statements(&body, below(w, 3));
  const char *result = combine_observed(&body);
  // The next call must find no pointer into this one's frame.
  if (globals.cell)
    emit(w, "store ptr %s, ptr %s, align 8", globals.cell, next_field(&body, globals.cell));
  for (uint32_t i = 0; i < COUNT_OF(ends); i++)
    if (ends[i])
      emit(w, "%s", ends[i]);
  emit(w, "ret i32 %s\n}", result);
  program.text = joined_lines(w);
  return program;
}
