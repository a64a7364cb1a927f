// What a module says of its target: LLVM's data layout string, or DLTI's entries, put in that form.
#include "oracle/read/mlir/parts.h"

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
  return *key == '"' ? "" : NULL;
}

static void settle(MlirReader *reader, const char **setting, const char *value, const char *what) {
  if (!value || !*value)
    return;
  if (*setting && strcmp(*setting, value) != 0)
    mlir_unsupported(reader, "a second %s in one file", what);
  *setting = arena_string(reader->arena, value);
}

void mlir_settle_index_width(MlirReader *reader, uint64_t width) {
  uint32_t *setting = &reader->module->index_width;
  if (width < 1 || width > 64)
    mlir_unsupported(reader, "an index of no bits, or more than 64");
  if (*setting && *setting != width)
    mlir_unsupported(reader, "a second index width in one file");
  *setting = (uint32_t)width;
}

static const char *read_layout_spec(MlirReader *reader, const char *spec) {
  const char *layout = "";
  MlirPieces entries = mlir_pieces(reader, spec, '<');
  LIST_EACH (entry, entries) {
    const char *equals = strstr(*entry, " = ");
    const char *key = equals ? arena_text(reader->scratch, *entry, (size_t)(equals - *entry)) : "";
    if (strcmp(key, "index") == 0) {
      mlir_settle_index_width(reader, strtoul(equals + 3, NULL, 10));
      continue;
    }
    const char *part = equals ? layout_entry(reader, key, equals + 3) : NULL;
    if (!part)
      mlir_unsupported(reader, "the data layout entry %s", *entry);
    layout = arena_format(reader->scratch, "%s%s%s", layout, *layout && *part ? "-" : "", part);
  }
  return layout;
}

void mlir_read_target(MlirReader *reader, MlirOp *module) {
  const char *spec = mlir_take_text(reader, module, "dlti.dl_spec");
  const char *from_spec = spec ? read_layout_spec(reader, spec) : NULL;
  const char *stated = mlir_take_text(reader, module, "llvm.data_layout");
  settle(reader, &reader->module->data_layout, stated && *stated ? stated : from_spec,
         "data layout");
  settle(reader, &reader->module->triple, mlir_take_text(reader, module, "llvm.target_triple"),
         "target triple");
}
