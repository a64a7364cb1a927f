// ClangIR's constants, globals and annotations.
#include "fuzz/generate/cir_parts.h"

enum { MOST_GLOBALS = 3 };

static void decide_path(CirWriter *writer, const Type *type, Constant *view) {
  LIST(int64_t) path = {0};
  for (const Type *part = type;
       (part->kind == TYPE_ARRAY || part->kind == TYPE_STRUCT) && cir_chance(writer, 70);) {
    LIST_PUSH(writer->arena, path, decide_below(writer->decisions, (uint32_t)part->count));
    part = type_member(part, (uint64_t)LIST_LAST(path));
  }
  view->path = path.items;
  view->count = path.count;
  if (path.count)
    cir_follow_path(writer->layout, type, view);
}

// NULL if the global picked is of another address space.
static const Constant *decide_view(CirWriter *writer, const Type *type) {
  Module *module = writer->module;
  if (module->globals.count < MOST_GLOBALS && (!module->globals.count || cir_chance(writer, 50)))
    cir_decide_global(writer, cir_decide_type(writer, 2), type->address_space);
  const Global *global = DECIDE_ITEM(writer->decisions, module->globals);
  if (global->address_space != type->address_space)
    return NULL;
  Constant *view = cir_address(writer->arena, global->name, type);
  decide_path(writer, global->type, view);
  return view;
}

static const Constant *decide_pointer(CirWriter *writer, const Type *type) {
  const Constant *view = cir_chance(writer, 70) ? decide_view(writer, type) : NULL;
  if (view)
    return view;
  uint32_t width = layout_pointer_width(writer->layout, type->address_space);
  Bits address = decide_integer(writer->arena, writer->decisions, width);
  return bits_is_zero(address) || cir_chance(writer, 50)
             ? constant_zero(writer->arena, type)
             : constant_bits(writer->arena, type, address);
}

static const Constant *decide_number(CirWriter *writer, const Type *type) {
  Arena *arena = writer->arena;
  if (cir_is_bool(type))
    return constant_int(arena, type, cir_chance(writer, 50));
  return constant_bits(arena, type,
                       type->kind == TYPE_FLOAT
                           ? decide_float(arena, writer->decisions, type->format)
                           : decide_integer(arena, writer->decisions, type->width));
}

static const Constant *decide_composite(CirWriter *writer, const Type *type) {
  static const char *const spellings[] = {NULL, NULL, NULL, NULL, "vtable", "typeinfo"};
  uint32_t count = (uint32_t)type->count;
  if (type->kind == TYPE_ARRAY && cir_chance(writer, 30))
    count = decide_below(writer->decisions, count);
  const Constant **members = ARENA_ARRAY(writer->arena, const Constant *, count);
  for (uint32_t i = 0; i < count; i++)
    members[i] = type->kind == TYPE_VECTOR ? decide_number(writer, type->element)
                                           : cir_decide_constant(writer, type_member(type, i));
  Constant *composite = cir_composite(writer->arena, type, members, count);
  if (type->kind == TYPE_STRUCT)
    composite->spelling = DECIDE_PICK(writer->decisions, spellings);
  return composite;
}

const Constant *cir_decide_constant(CirWriter *writer, const Type *type) {
  if (cir_chance(writer, 4))
    return (cir_chance(writer, 50) ? constant_undef : constant_poison)(writer->arena, type);
  if (cir_chance(writer, 5))
    return constant_zero(writer->arena, type);
  if (type_is_composite(type))
    return decide_composite(writer, type);
  if (type->kind == TYPE_POINTER)
    return decide_pointer(writer, type);
  bool holds_address =
      type->kind == TYPE_INT && type->width == layout_pointer_width(writer->layout, 0);
  const Constant *view = holds_address && cir_chance(writer, 5) ? decide_view(writer, type) : NULL;
  return view ? view : decide_number(writer, type);
}

// Few strings, so that names, files and arguments often coincide.
static const char *decide_string(CirWriter *writer) {
  static const char *const strings[] = {"a", "b", "a.c", "", "two \"words\"\n"};
  return DECIDE_PICK(writer->decisions, strings);
}

static const Constant *decide_argument(CirWriter *writer) {
  if (cir_chance(writer, 50)) {
    const char *string = decide_string(writer);
    return cir_string_argument(writer->arena, string, (uint32_t)strlen(string));
  }
  const Type *type = type_int(cir_chance(writer, 70) ? 32 : 64);
  return constant_int(writer->arena, type, (int64_t)decide_below(writer->decisions, 3) - 1);
}

static void annotate(CirWriter *writer, const char *subject) {
  const char *file = cir_chance(writer, 70) ? "a.c" : "b";
  uint32_t line = decide_between(writer->decisions, 1, 100);
  for (uint32_t count = decide_between(writer->decisions, 1, 2); count > 0; count--) {
    Annotation annotation = {subject, decide_string(writer), file, line};
    for (uint32_t arguments = decide_below(writer->decisions, 3); arguments > 0; arguments--)
      LIST_PUSH(writer->arena, annotation.arguments, decide_argument(writer));
    LIST_PUSH(writer->arena, writer->module->annotations, annotation);
  }
}

// Only what LLVM allows (LangRef, Linkage Types and Visibility Styles).
SymbolAttributes cir_decide_symbol(CirWriter *writer, const char *name, bool is_defined) {
  static const Linkage linkages[] = {LINKAGE_INTERNAL,
                                     LINKAGE_PRIVATE,
                                     LINKAGE_LINKONCE,
                                     LINKAGE_LINKONCE_ODR,
                                     LINKAGE_WEAK,
                                     LINKAGE_WEAK_ODR,
                                     LINKAGE_AVAILABLE_EXTERNALLY};
  SymbolAttributes symbol = {0};
  if (cir_chance(writer, is_defined ? 40 : 10))
    symbol.linkage = is_defined ? DECIDE_PICK(writer->decisions, linkages) : LINKAGE_EXTERN_WEAK;
  if (symbol.linkage != LINKAGE_INTERNAL && symbol.linkage != LINKAGE_PRIVATE &&
      cir_chance(writer, 20))
    symbol.visibility = cir_chance(writer, 50) ? VISIBILITY_HIDDEN : VISIBILITY_PROTECTED;
  if (cir_chance(writer, 10))
    annotate(writer, name);
  return symbol;
}

Global *cir_decide_global(CirWriter *writer, const Type *type, uint32_t address_space) {
  const char *name = arena_format(writer->arena, "g%u", writer->module->globals.count);
  Global *global = module_add_global(writer->module, name, cir_stored(type));
  global->address_space = address_space;
  bool is_defined = cir_chance(writer, 80);
  global->symbol = cir_decide_symbol(writer, global->name, is_defined);
  if (is_defined && cir_chance(writer, 5)) {
    global->symbol.linkage = LINKAGE_COMMON;
    global->initialiser = constant_zero(writer->arena, global->type);
    return global;
  }
  global->is_constant = cir_chance(writer, 30);
  global->initialiser = is_defined ? cir_decide_constant(writer, global->type) : NULL;
  return global;
}
