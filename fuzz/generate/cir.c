// A program is a few statements, perhaps a branch, and the return of an expression.
#include "fuzz/generate/cir.h"

#include "fuzz/generate/cir_parts.h"
#include "oracle/dialects/dialects.h"

enum { DEPTH = 3, MOST_STATEMENTS = 2 };

static const struct {
  const char *triple, *data_layout;
} targets[] = {
    {NULL, CIR_DEFAULT_LAYOUT},
    {"x86_64-unknown-linux-gnu", "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
    {"i386-unknown-linux-gnu", "e-m:e-p:32:32-i128:128-f64:32:64-f80:32-n8:16:32-S128"},
    {"spirv64-unknown-unknown", "e-i64:64-v16:16-v32:32"},
    {"powerpc64-unknown-linux-gnu", "E-m:e-i64:64-i128:128-n32:64"},
};

static void write_store(CirWriter *writer) {
  const Type *type = cir_decide_type(writer, 1);
  CIR_WRITE(writer, DEPTH - 1, "cir.store", NULL, type,
            cir_pointer_in(type, cir_decide_space(writer)));
}

static void write_copy(CirWriter *writer) {
  const Type *pointer = cir_pointer(cir_decide_object(writer));
  CIR_WRITE(writer, 1, "cir.copy", NULL, pointer, pointer);
}

static void write_range(CirWriter *writer) {
  static const char *const names[] = {"cir.libc.memcpy", "cir.libc.memmove", "cir.libc.memset",
                                      "cir.memcpy_inline", "cir.memset_inline"};
  const char *name = DECIDE_PICK(writer->decisions, names);
  const Type *pointer = cir_pointer(cir_void());
  const Type *second = strstr(name, "memset") ? cir_int(32, true) : pointer;
  bool is_inline = strstr(name, "inline");
  Instr *range =
      CIR_WRITE(writer, 1, name, NULL, pointer, second, is_inline ? NULL : cir_int(64, false));
  if (is_inline)
    LIST_PUSH(writer->arena, range->immediates, cir_decide_size(writer));
}

static void write_call(CirWriter *writer) { cir_write_call(writer, NULL, 1); }

static void write_statements(CirWriter *writer, uint32_t most) {
  static void (*const statements[])(CirWriter *) = {write_store, write_store, write_store,
                                                    write_copy,  write_range, write_call};
  for (uint32_t count = decide_below(writer->decisions, most + 1); count > 0; count--)
    DECIDE_PICK(writer->decisions, statements)(writer);
}

// A conditional branch or a switch to two blocks.
static Instr *write_fork(CirWriter *writer) {
  if (cir_chance(writer, 70))
    return CIR_WRITE(writer, 1, "cir.brcond", NULL, cir_bool());
  const Type *type = cir_decide_integer(writer);
  Instr *fork = CIR_WRITE(writer, 1, "cir.switch.flat", NULL, type);
  Bits label = decide_integer(writer->arena, writer->decisions, type->width);
  LIST_PUSH(writer->arena, fork->operands,
            function_add_constant(writer->at.function, constant_bits(writer->arena, type, label)));
  return fork;
}

// Each arm passes a value to the block where they meet.
static void write_diamond(CirWriter *writer) {
  Function *function = writer->at.function;
  Instr *fork = write_fork(writer);
  const Type *type = cir_decide_type(writer, 0);
  BlockId arms[2];
  for (size_t i = 0; i < COUNT_OF(arms); i++)
    arms[i] = function_add_block(function, NULL);
  BlockId join = function_add_block(function, NULL);
  uint32_t dominating = writer->visible.count;
  for (size_t i = 0; i < COUNT_OF(arms); i++) {
    instr_add_successor(function, fork, arms[i], NULL, 0);
    writer->at = cursor_at_end(function, arms[i]);
    write_statements(writer, i == 0);
    ValueId value = cir_write_value(writer, type, 1);
    instr_add_successor(function, cursor_emit(&writer->at, "cir.br", NULL, NULL, 0), join, &value,
                        1);
    writer->visible.count = dominating;
  }
  writer->at = cursor_at_end(function, join);
  LIST_PUSH(writer->arena, writer->visible, function_add_parameter(function, join, type, NULL));
}

static void write_body(CirWriter *writer) {
  Function *function = writer->at.function;
  bool is_kernel = writer->has_spaces && cir_chance(writer, 10);
  if (is_kernel || (writer->has_spaces && cir_chance(writer, 50)))
    function->attributes.convention =
        cir_named(cir_conventions, is_kernel ? "spir_kernel" : "spir_function")->meaning;
  if (cir_chance(writer, 12))
    write_diamond(writer);
  write_statements(writer, MOST_STATEMENTS);
  if (is_kernel) {
    cursor_emit(&writer->at, "cir.return", NULL, NULL, 0);
    return;
  }
  const Type *type = cir_decide_type(writer, 2);
  LIST_PUSH(writer->arena, function->results, type);
  CIR_WRITE(writer, DEPTH, "cir.return", NULL, type);
}

void generate_cir(Module *module, const Vocabulary *vocabulary, Decisions *decisions) {
  (void)vocabulary;
  uint32_t target = decide_below(decisions, COUNT_OF(targets));
  module->triple = targets[target].triple;
  module->data_layout = targets[target].data_layout;
  Function *function = module_add_function(module, "f", &cir_dialect);
  CirWriter writer = {.module = module,
                      .arena = module->arena,
                      .decisions = decisions,
                      .layout = layout_of(module->data_layout),
                      .has_spaces = module->triple && strstr(module->triple, "spirv"),
                      .at = cursor_at_end(function, 0),
                      .budget = decide_between(decisions, 2, 7)};
  writer.main_integer = cir_decide_integer(&writer);
  function->symbol = cir_decide_symbol(&writer, function->name, true);
  write_body(&writer);
}
