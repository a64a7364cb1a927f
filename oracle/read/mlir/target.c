// What a module says of its target: LLVM's data layout string, or DLTI's entries, put in that form.
#include "oracle/read/mlir/parts.h"
#include "oracle/read/triple.h"

#include <stdlib.h>

// The numbers of `dense<64> : vector<3xi64>` or `dense<[32, 64]> : ...`, with colons between.
static const char *layout_numbers(MlirReader *reader, const char *value) {
  MlirPieces numbers = mlir_pieces(reader, value, '[');
  const char *count = strstr(value, "vector<");
  if (strncmp(value, "dense<", 6) != 0 || !count)
    return NULL;
  const char *joined = "";
  for (unsigned long i = 0; i < MIN(4, strtoul(count + strlen("vector<"), NULL, 10)); i++) {
    const char *number = i < numbers.count ? numbers.items[i] : value + strlen("dense<");
    joined = arena_format(reader->scratch, "%s:%lu", joined, strtoul(number, NULL, 10));
  }
  return joined;
}

// LLVM's spelling of one entry; "" for one that changes nothing here, NULL for an unknown one.
static const char *layout_entry(MlirReader *reader, const char *key, const char *value) {
  const char *numbers = layout_numbers(reader, value);
  if (numbers && (*key == 'i' || *key == 'f'))
    return arena_format(reader->scratch, "%s%s", key, numbers);
  if (numbers && strncmp(key, "!llvm.ptr", strlen("!llvm.ptr")) == 0) {
    const char *space = strchr(key, '<');
    return arena_format(reader->scratch, "p%lu%s", space ? strtoul(space + 1, NULL, 10) : 0,
                        numbers);
  }
  if (strcmp(key, "\"dlti.endianness\"") == 0)
    return strcmp(value, "\"big\"") == 0 ? "E" : "e";
  if (strcmp(key, "\"dlti.alloca_memory_space\"") == 0)
    return arena_format(reader->scratch, "A%lu", strtoul(value, NULL, 10));
  if (strcmp(key, "\"dlti.global_memory_space\"") == 0)
    return arena_format(reader->scratch, "G%lu", strtoul(value, NULL, 10));
  if (strcmp(key, "\"dlti.program_memory_space\"") == 0)
    return arena_format(reader->scratch, "P%lu", strtoul(value, NULL, 10));
  static const char *const idle[] = {"\"dlti.stack_alignment\"", "\"dlti.mangling_mode\"",
                                     "\"dlti.legal_int_widths\"",
                                     "\"dlti.function_pointer_alignment\""};
  return predicate_named(&(Predicates){COUNT_OF(idle), idle}, key) >= 0 ? "" : NULL;
}

static uint32_t index_width(MlirReader *reader, uint64_t width) {
  if (width < 1 || width > 64)
    mlir_unsupported(reader, "an index of no bits, or more than 64");
  return (uint32_t)width;
}

void mlir_settle_index_width(MlirReader *reader, uint64_t width) {
  uint32_t *setting = &reader->module->index_width;
  if (*setting && *setting != width)
    mlir_unsupported(reader, "a second index width in one file");
  *setting = index_width(reader, width);
}

// A later part of a layout overrides an earlier one, as a nested module's entry does.
static void read_layout_spec(MlirReader *reader, const char *spec, MlirTarget *target) {
  MlirPieces entries = mlir_pieces(reader, spec, '<');
  LIST_EACH (entry, entries) {
    const char *equals = strstr(*entry, " = ");
    const char *key = equals ? arena_text(reader->scratch, *entry, (size_t)(equals - *entry)) : "";
    if (strcmp(key, "index") == 0) {
      target->index_width = index_width(reader, strtoul(equals + 3, NULL, 10));
      continue;
    }
    const char *part = equals ? layout_entry(reader, key, equals + 3) : NULL;
    if (!part)
      mlir_unsupported(reader, "the data layout entry %s", *entry);
    if (*part)
      target->data_layout = target->data_layout
                                ? arena_format(reader->arena, "%s-%s", target->data_layout, part)
                                : arena_string(reader->arena, part);
  }
}

static void take_setting(MlirReader *reader, MlirOp *module, const char *name, const char **into) {
  const char *text = mlir_take_text(reader, module, name);
  if (text && *text)
    *into = arena_string(reader->arena, text);
}

void mlir_read_target(MlirReader *reader, MlirOp *module, MlirTarget *target) {
  const char *spec = mlir_take_text(reader, module, "dlti.dl_spec");
  if (spec)
    read_layout_spec(reader, spec, target);
  take_setting(reader, module, "llvm.data_layout", &target->data_layout);
  take_setting(reader, module, "llvm.target_triple", &target->triple);
  take_setting(reader, module, "cir.triple", &target->triple);
}

static bool same_text(const char *a, const char *b) { return strcmp(a ? a : "", b ? b : "") == 0; }

void mlir_settle_target(MlirReader *reader, const MlirTarget *target) {
  const MlirTarget *first = reader->target;
  if (first) {
    if (!same_text(first->data_layout, target->data_layout) ||
        !same_text(first->triple, target->triple) || first->index_width != target->index_width)
      mlir_unsupported(reader, "a second data layout or target triple in one file");
    return;
  }
  const char *layout = target->data_layout;
  if (!layout && target->triple)
    layout = layout_of_triple(reader->arena, target->triple);
  if (!layout && target->triple)
    mlir_unsupported(reader, "the target triple %s with no data layout", target->triple);
  reader->target = ARENA_COPY(reader->file_arena, target, 1);
  reader->module->data_layout = layout;
  reader->module->triple = target->triple;
  reader->module->index_width = target->index_width;
}
