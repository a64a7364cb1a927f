// Accesses, allocations and copies, after MemRefOps.td. A row's `syntax` is its format
// (print/mlir/printer.h), unless it has fields.
#include "oracle/dialects/common/composite.h"
#include "oracle/dialects/dialects.h"
#include "oracle/dialects/memref/access.h"
#include "oracle/dialects/tensor/tables.h"
#include "oracle/memory/memory.h"
#include "oracle/tensor/buffer.h"
#include "oracle/tensor/descriptor.h"
#include "oracle/tensor/loop.h"
#include "oracle/tensor/scope.h"

static void load(Step *step) {
  step->results[0] = memref_load(step, step->operands[0],
                                 index_of_operands(step, 1, step->instr->operands.count - 1));
}

static void store(Step *step) {
  memref_store(step, step->operands[1], index_of_operands(step, 2, step->instr->operands.count - 2),
               step->operands[0]);
}

// The row's variant is the memref's place among the operands.
static const char *verify_access(const Function *function, const Instr *instr) {
  uint32_t place = (uint32_t)instr->op->variant;
  if (instr->operands.count <= place || instr->results.count != 1 - place)
    return "it has the wrong number of operands or results";
  const Type *memref = operand_type(function, instr, place);
  if (memref->kind != TYPE_MEMREF || instr->operands.count != place + 1 + memref->count)
    return "it needs a memref and an index for each dimension";
  for (uint32_t i = place + 1; i < instr->operands.count; i++)
    if (operand_type(function, instr, i) != type_index())
      return "an index has another type";
  const Type *value = place ? operand_type(function, instr, 0) : result_type(function, instr, 0);
  return value == memref->element ? NULL : "the value is not of the memref's element type";
}

static void dimension(Step *step) {
  Lanes memref = step->operands[0];
  Lane index = step_require_defined(step, step->operands[1].lanes[0], "a dimension not defined");
  step_ub_if(step, term_not(term_below(index.bits, memref.type->count)), "no such dimension");
  Lanes sizes = {.count = (uint32_t)memref.type->count, .lanes = memref.lanes + MEMREF_SIZES};
  step->results[0].lanes[0] = lane_at(sizes, index.bits);
}

static const char *verify_dimension(const Function *function, const Instr *instr) {
  const Type *memref = operand_type(function, instr, 0);
  return memref->kind == TYPE_MEMREF && memref->count ? NULL : "it needs a memref with dimensions";
}

static Lane allocate_bytes(Step *step, const Type *type, Index sizes) {
  if (type->strides)
    step_unsupported(step, "%s with a layout, beside operations on addresses",
                     step->instr->op->name);
  const Type *pointer = type_pointer(type->address_space),
             *stored = memref_stored_type(step, type->element);
  Term bytes =
      term_word(step->terms, step_width(step, pointer), layout_size(memory_layout(step), stored));
  LIST_EACH (size, sizes) {
    Term factor = term_resize(*size, bytes->width, false);
    step_ub_if(step, term_overflows(TERM_MUL, true, bytes, factor),
               "more bytes than an address can count");
    bytes = term_mul(bytes, factor);
  }
  Field stated = instr_field(step->instr, 0);
  uint64_t align =
      MAX(stated.count ? (uint64_t)stated.items[0] : 1, layout_align(memory_layout(step), stored));
  return memory_allocate(step, pointer, bytes, align);
}

// The row's variant says whether it is on the stack.
static void allocate(Step *step) {
  const Type *type = step->results[0].type;
  if (step->instr->operands.count !=
      field_dynamic_count((Field){type->sizes, (uint32_t)type->count}))
    step_unsupported(step, "%s with symbols", step->instr->op->name);
  Index sizes = sizes_from_operands(step, type, step->operands);
  if (!has_buffers(step) || !type->element->width) {
    require_buffers(step, false);
    if (!step_variant(step))
      step_unsupported(step, "memref.alloc beside operations on addresses");
    step->results[0] = memref_dense(step, type, allocate_bytes(step, type, sizes), sizes.items);
    return;
  }
  Lanes contents =
      tensor_new(step, type->element, sizes, element_unspecified(step, type->element, sizes.count));
  step->results[0] = buffer_allocate(step, type, contents, step_variant(step), ACCESS_FREE);
  Field stated = instr_field(step->instr, 0);
  buffer_note_alignment(step, stated.count ? (uint64_t)stated.items[0] : 0);
}

static void deallocate(Step *step) {
  require_buffers(step, true);
  buffer_free(step, step->operands[0]);
}

static const Lanes *copy_element(Step *step, const Nest *nest, Index at, const Lanes *carried) {
  (void)nest;
  memref_store(step, step->operands[1], at, memref_load(step, step->operands[0], at));
  return carried;
}

static void copy(Step *step) {
  Lanes from = step->operands[0], to = step->operands[1];
  Index sizes = shaped_sizes(step, from);
  step_ub_if(step, term_not(index_equal(step, sizes, shaped_sizes(step, to))),
             "operands of different sizes");
  if (!has_buffers(step)) {
    memref_doubt_overlap(step, from, to);
    Nest nest = nest_over(step, sizes);
    nest.body = copy_element;
    run_nest(step, &nest, NULL);
    return;
  }
  Lanes contents = buffer_read(step, from);
  if (buffer_views_coincide(step, from, to))
    return;
  IndexScope scope = scope_open(step, sizes);
  step_ub_if(step, buffer_overlap(step, from, scope.at, to, &scope.at), "operands that overlap");
  scope_finish(step, &scope, NULL, 0);
  buffer_write(step, to, contents);
}

static void get_global(Step *step) {
  const Type *type = step->results[0].type;
  const Global *global = module_global(step->function->module, step->instr->symbol);
  if (global->unsupported)
    step_unsupported(step, "%s", global->unsupported);
  if (has_buffers(step)) {
    step->results[0] = buffer_of_global(step, type, global);
    return;
  }
  if (layout_size(memory_layout(step), type->element) !=
      layout_size(memory_layout(step), memref_stored_type(step, type->element)))
    step_unsupported(step, "a global of indexes that are narrower than an address");
  step->results[0] =
      memref_dense(step, type, memory_symbol(step, global->name, type_pointer(type->address_space)),
                   sizes_from_operands(step, type, NULL).items);
}

static const char *verify_global(const Function *function, const Instr *instr) {
  const Global *global = instr->symbol ? module_global(function->module, instr->symbol) : NULL;
  if (!global || instr->operands.count || instr->results.count != 1)
    return "it names no global";
  const Type *type = result_type(function, instr, 0);
  return global->unsupported ||
                 (type->kind == TYPE_MEMREF && memref_array_type(type) == global->type)
             ? NULL
             : "its global has another type";
}

static const OpInfo rows[] = {
    {"memref.load", .meaning = load, .traits = TRAIT_READS_MEMORY, .form = FORM_CUSTOM,
     .verify = verify_access, .syntax = "$n $0[$+1]$f : $t0"},
    {"memref.store", .meaning = store, .variant = 1, .traits = TRAIT_EFFECTS, .form = FORM_CUSTOM,
     .verify = verify_access, .syntax = "$n $0, $1[$+2]$f : $t1"},
    {"memref.dim", "TI>I", TYPES_AGGREGATE, .meaning = dimension, .verify = verify_dimension,
     .syntax = "$n $* : $t0"},
    {"memref.get_global", .meaning = get_global, .form = FORM_CUSTOM, .verify = verify_global,
     .syntax = "$n $s : $r"},
    FIELDS_ROW("memref.rank", shaped_rank, "", 0, ),
    FIELDS_ROW("memref.alloc", allocate, "alignment", TRAIT_READS_MEMORY, ),
    FIELDS_ROW("memref.alloca", allocate, "alignment", TRAIT_READS_MEMORY, .variant = true),
    FIELDS_ROW("memref.dealloc", deallocate, "", TRAIT_EFFECTS, ),
    FIELDS_ROW("memref.copy", copy, "", TRAIT_EFFECTS, ),
};
static const OpTable table = OP_TABLE(rows);
static const OpTable *const tables[] = {&table, &memref_view_table, NULL};

const Dialect memref_dialect = {.name = "memref", .tables = tables};
