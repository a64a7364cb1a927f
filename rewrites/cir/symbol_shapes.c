// The shapes of constants, symbols and annotations.
#include "oracle/dialects/dialects.h"
#include "oracle/ir/layout.h"
#include "rewrites/cir/shape_builder.h"

static Global *add_global(Shapes *shapes, const char *name, const Constant *initialiser) {
  Global *global = module_add_global(shapes->module, name, initialiser->type);
  global->initialiser = initialiser;
  return global;
}

// Any number in each place of the type, true for a bool, and a fixed address for a pointer. An
// array's last element is left to be zero.
static const Constant *any_value(Shapes *shapes, const Type *type, uint32_t *unknowns) {
  Arena *arena = &shapes->arena;
  if (cir_is_bool(type))
    return constant_int(arena, type, 1);
  if (type->kind == TYPE_POINTER) {
    uint32_t width = layout_pointer_width(layout_of(shapes->data_layout), 0);
    return constant_bits(arena, type, bits_from_word(arena, width, 64));
  }
  if (!type_is_composite(type))
    return constant_unknown(arena, type, arena_format(arena, "C%u", (*unknowns)++));
  uint32_t count = (uint32_t)type->count - (type->kind == TYPE_ARRAY);
  const Constant **members = ARENA_ARRAY(arena, const Constant *, count);
  for (uint32_t i = 0; i < count; i++)
    members[i] = any_value(shapes, type_member(type, i), unknowns);
  return cir_composite(arena, type, members, count);
}

// Each kind of constant, as a value and as an initialiser.
static void constants_of(Shapes *shapes, const Type *type) {
  static const Constant *(*const makers[])(Arena *, const Type *) = {constant_zero, constant_undef,
                                                                     constant_poison, NULL};
  for (size_t i = 0; i < COUNT_OF(makers); i++) {
    const Type *forms[] = {cir_stored(type), type};
    const Constant *constants[COUNT_OF(forms)];
    for (size_t j = 0; j < COUNT_OF(forms); j++)
      constants[j] = makers[i] ? makers[i](&shapes->arena, forms[j])
                               : any_value(shapes, forms[j], &(uint32_t){0});
    add_global(shapes, "g", constants[0]);
    shape_end(shapes, shape_constant(shapes, constants[1]));
  }
}

// A view of a table, alone or in a record of that spelling.
static void view(Shapes *shapes, const Type *type, uint32_t index_count, const char *spelling) {
  static const int64_t path[] = {1, 2};
  Arena *arena = &shapes->arena;
  const Type *members[] = {cir_bool(), cir_array(cir_int(32, true), 3)};
  const Global *table =
      add_global(shapes, "table", constant_zero(arena, cir_record(NULL, members, 2, false)));
  Constant *constant = cir_address(arena, table->name, type);
  if (index_count) {
    constant->path = path;
    constant->count = index_count;
    cir_follow_path(layout_of(shapes->data_layout), table->type, constant);
  }
  if (spelling) {
    constant =
        cir_composite(arena, cir_record(NULL, &type, 1, false), ARENA_COPY(arena, &constant, 1), 1);
    constant->spelling = spelling;
  }
  add_global(shapes, "g", constant);
  shape_end(shapes, shape_constant(shapes, constant));
}

static void constants(Shapes *shapes) {
  for (uint32_t i = 0; shape_integer(i); i++)
    constants_of(shapes, shape_integer(i));
  for (FloatFormat format = 0; format < FLOAT_FORMAT_COUNT; format++)
    constants_of(shapes, cir_float(format));
  for (uint32_t i = 0; shape_object(i); i++) {
    const Type *type = shape_object(i);
    constants_of(shapes, type);
    constants_of(shapes, cir_array(type, 3));
    constants_of(shapes, cir_record(NULL, (const Type *[]){cir_bool(), type}, 2, false));
  }
  for (uint32_t indexes = 0; indexes <= 2; indexes++) {
    view(shapes, cir_int(64, false), indexes, NULL);
    view(shapes, cir_pointer(cir_void()), indexes, NULL);
    view(shapes, cir_pointer(cir_void()), indexes, "vtable");
    view(shapes, cir_pointer(cir_void()), indexes, "typeinfo");
  }
}
SHAPES(cir_constant_shapes, constants, false)

// LLVM allows these combinations (LangRef, Linkage Types and Visibility Styles).
static void linkage(Shapes *shapes, SymbolAttributes symbol, bool is_constant) {
  bool is_local = symbol.linkage == LINKAGE_INTERNAL || symbol.linkage == LINKAGE_PRIVATE;
  if ((is_local && symbol.visibility) || (is_constant && symbol.linkage == LINKAGE_COMMON))
    return;
  Global *global = add_global(shapes, "g", constant_zero(&shapes->arena, cir_int(32, true)));
  global->symbol = symbol;
  global->is_constant = is_constant;
  if (symbol.linkage == LINKAGE_EXTERN_WEAK) {
    global->initialiser = NULL;
    module_add_function(shapes->module, "h", &cir_dialect)->symbol = symbol;
  } else if (symbol.linkage != LINKAGE_COMMON) {
    shapes->at.function->symbol = symbol;
  }
  shape_end(shapes, NO_VALUE);
}

static void address_space(Shapes *shapes, CirSpace space) {
  const Type *type = cir_int(32, true), *pointer = cir_pointer_in(type, space);
  add_global(shapes, "g", constant_zero(&shapes->arena, type))->address_space = space.number;
  shape_end(shapes, shape_parameter(shapes, pointer));
}

// A kernel cannot be called.
static void call(Shapes *shapes, const CirEnumerator *convention, uint32_t bans) {
  const Type *type = cir_int(32, true);
  shapes->at.function->attributes.convention = convention->meaning;
  if (strcmp(convention->name, "spir_kernel") != 0) {
    Function *callee = module_add_function(shapes->module, "h", &cir_dialect);
    function_add_parameter(callee, 0, cir_pointer(type), NULL);
    callee->attributes.convention = convention->meaning;
    Instr *instr = SHAPE_OP(shapes, "cir.call", NULL, cir_pointer(type));
    instr->symbol = callee->name;
    instr->attributes = cir_call_attributes(&shapes->arena, convention->meaning, bans);
  }
  shape_end(shapes, NO_VALUE);
}

static void symbols(Shapes *shapes) {
  for (const CirEnumerator *kind = cir_linkages; kind->name; kind++)
    for (const CirEnumerator *visibility = cir_visibilities; visibility->name; visibility++) {
      linkage(shapes, (SymbolAttributes){kind->meaning, visibility->meaning}, false);
      linkage(shapes, (SymbolAttributes){kind->meaning, visibility->meaning}, true);
    }
  for (const CirEnumerator *space = cir_offload_spaces; space->name; space++) {
    address_space(shapes, (CirSpace){space->meaning, space->name});
    address_space(shapes, (CirSpace){(uint32_t)space->number});
  }
  for (const CirEnumerator *convention = cir_conventions; convention->name; convention++)
    for (const CirEnumerator *effect = cir_side_effects; effect->name; effect++)
      call(shapes, convention, effect->meaning);
}
SHAPES(cir_symbol_shapes, symbols, false)

enum {
  ARGUMENT_KINDS = 4,
  ANNOTATION_FORMS = 2 * (1 + ARGUMENT_KINDS + ARGUMENT_KINDS * ARGUMENT_KINDS)
};

// Names, files and arguments are drawn from the same few strings, so that each may be shared.
static void annotate(Shapes *shapes, const char *subject, uint32_t form) {
  static const char *const strings[] = {"a", "b"};
  Arena *arena = &shapes->arena;
  Annotation annotation = {subject, strings[form % 2], strings[0], form};
  for (uint32_t rest = form / 2; rest; rest = (rest - 1) / ARGUMENT_KINDS) {
    uint32_t kind = (rest - 1) % ARGUMENT_KINDS;
    LIST_PUSH(arena, annotation.arguments,
              kind < 2 ? cir_string_argument(arena, strings[kind], 1)
                       : constant_int(arena, type_int(kind == 2 ? 32 : 64), -1));
  }
  LIST_PUSH(arena, shapes->module->annotations, annotation);
}

static void annotations(Shapes *shapes) {
  for (uint32_t first = 0; first < ANNOTATION_FORMS; first++)
    for (uint32_t second = first; second < ANNOTATION_FORMS; second++) {
      add_global(shapes, "g", constant_zero(&shapes->arena, cir_int(32, true)));
      annotate(shapes, "g", first);
      annotate(shapes, "f", second);
      shape_end(shapes, NO_VALUE);
    }
}
SHAPES(cir_annotation_shapes, annotations, false)
