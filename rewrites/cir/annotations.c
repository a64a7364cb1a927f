// Annotations become entries of @llvm.global.annotations: subject, name, file, line and arguments.
// Equal strings, and equal lists of arguments, share one private constant.
#include "oracle/support/text.h"
#include "rewrites/cir/lowering.h"

// Constants of one use, by their contents.
typedef struct {
  const char *prefix, *suffix;
  const char *section;
  uint64_t align;
  Map globals;
} Pool;

typedef struct {
  Module *module;
  Pool strings, argument_strings, argument_lists;
} Annotator;

static const Constant *address_of(Module *module, const char *symbol) {
  return cir_address(module->arena, symbol, type_pointer(0));
}

static const Constant *struct_of(Module *module, const Constant *const *members, uint32_t count) {
  const Type **types = ARENA_ARRAY(module->arena, const Type *, count);
  for (uint32_t i = 0; i < count; i++)
    types[i] = members[i]->type;
  return constant_composite(module->arena, type_struct(FAMILY_LLVM, types, count), members);
}

static const Constant *pooled(Module *module, Pool *pool, const char *key, size_t size,
                              const Constant *value) {
  Global *global = map_get(&pool->globals, key, size);
  if (!global) {
    const char *number =
        pool->globals.count ? arena_format(module->arena, ".%u", pool->globals.count) : "";
    global = module_add_global(
        module, arena_format(module->arena, "%s%s%s", pool->prefix, number, pool->suffix),
        value->type);
    global->initialiser = value;
    global->is_constant = true;
    global->align = pool->align;
    global->symbol = (SymbolAttributes){.linkage = LINKAGE_PRIVATE,
                                        .unnamed_address = true,
                                        .dso_local = true,
                                        .section = pool->section};
    map_put(module->arena, &pool->globals, key, size, global);
  }
  return address_of(module, global->name);
}

// `bytes` has a terminator after its `size` characters, and so has the constant.
static const Constant *pooled_string(Module *module, Pool *pool, const char *bytes, size_t size) {
  return pooled(module, pool, bytes, size + 1,
                cir_string_argument(module->arena, bytes, (uint32_t)size + 1));
}

static const Constant *lower_arguments(Annotator *annotator, const Annotation *annotation) {
  Module *module = annotator->module;
  uint32_t count = annotation->arguments.count;
  if (!count)
    return constant_zero(module->arena, type_pointer(0));
  const Constant **fields = ARENA_COPY(module->arena, annotation->arguments.items, count);
  Text key;
  FILE *out = text_begin(&key);
  for (uint32_t i = 0; i < count; i++) {
    const char *bytes = cir_bytes_of(module->arena, fields[i]);
    if (bytes)
      fields[i] =
          pooled_string(module, &annotator->argument_strings, bytes, fields[i]->type->count);
    fprintf(out, "i%u %s,", fields[i]->type->width,
            bytes ? fields[i]->symbol : bits_decimal(module->arena, fields[i]->bits, false));
  }
  const char *spelled = text_finish(&key, module->arena);
  return pooled(module, &annotator->argument_lists, spelled, key.size,
                struct_of(module, fields, count));
}

static const Constant *lower_annotation(Annotator *annotator, const Annotation *annotation) {
  Module *module = annotator->module;
  const Constant *fields[5] = {address_of(module, annotation->subject)};
  fields[1] =
      pooled_string(module, &annotator->strings, annotation->name, strlen(annotation->name));
  fields[2] =
      pooled_string(module, &annotator->strings, annotation->file, strlen(annotation->file));
  fields[3] = constant_int(module->arena, type_int(32), annotation->line);
  fields[4] = lower_arguments(annotator, annotation);
  return struct_of(module, fields, COUNT_OF(fields));
}

void lower_annotations(Module *module) {
  static const char metadata[] = "llvm.metadata";
  Annotator annotator = {module, .strings = {".str", ".annotation", metadata},
                         .argument_strings = {".str", ".annotation.arg", .align = 1},
                         .argument_lists = {".args", ".annotation", metadata}};
  LIST(const Constant *) entries = {0};
  LIST_EACH (annotation, module->annotations)
    if (cir_annotation_applies(module, annotation))
      LIST_PUSH(module->arena, entries, lower_annotation(&annotator, annotation));
  module->annotations.count = 0;
  if (!entries.count)
    return;
  const Type *type = type_array(FAMILY_LLVM, entries.items[0]->type, entries.count);
  Global *table = module_add_global(module, CIR_ANNOTATION_TABLE, type);
  table->initialiser = constant_composite(module->arena, type, entries.items);
  table->symbol = (SymbolAttributes){.linkage = LINKAGE_APPENDING, .section = metadata};
}
