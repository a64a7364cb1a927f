// The globals that the two functions refer to. Any other is just one more external object.
//
// A name is one object on both sides only if the target defines it as the source does. Otherwise
// it is two, and whatever lets others see one of them fails refinement.
#include "oracle/ir/edit.h"
#include "oracle/ir/initialiser.h"
#include "oracle/ir/usage.h"
#include "oracle/memory/side.h"

enum { MOST_GLOBALS = FIRST_EXTERNAL / 2, MOST_SPELT_OUT = 3, LARGEST_SPELT_OUT = 16 };

typedef struct {
  const char *name;
  uint32_t id;
} Symbol;

typedef LIST(const Constant *) Addresses;

typedef struct GlobalTable {
  LIST(Symbol) symbols[2];
  Map ids[2], agreements;
  Addresses addresses; // that the source has
  uint32_t count;
} GlobalTable;

typedef struct {
  World *world;
  const Module *module;
  Map seen;
  LIST(const char *) names; // of globals, and of functions whose address is taken
  Addresses addresses;
} Search;

static void search_function(Search *search, const Function *function);

static bool first_visit(Search *search, const void *key, size_t size) {
  bool is_new = !map_get(&search->seen, key, size);
  if (is_new)
    map_put(search->world->arena, &search->seen, key, size, search);
  return is_new;
}

static void search_callee(Search *search, const char *name) {
  const Map *opaque = search->world->encoding->opaque;
  if (!opaque || !map_get_name(opaque, name))
    search_function(search, module_function(search->module, name));
}

static void search_constant(Search *search, const Constant *constant) {
  if (constant->kind == CONSTANT_ADDRESS && constant->type)
    LIST_PUSH(search->world->arena, search->addresses, constant);
  if (constant->kind == CONSTANT_COMPOSITE || constant->kind == CONSTANT_SPLAT) {
    uint32_t count = constant->kind == CONSTANT_SPLAT ? 1 : constant->count;
    for (uint32_t i = 0; i < count; i++)
      search_constant(search, constant->members[i]);
  } else if (constant->kind == CONSTANT_ADDRESS &&
             first_visit(search, constant->symbol, strlen(constant->symbol))) {
    LIST_PUSH(search->world->arena, search->names, constant->symbol);
    const Global *global = module_global(search->module, constant->symbol);
    if (global && global->initialiser)
      search_constant(search, global->initialiser);
    search_callee(search, constant->symbol);
  }
}

// Some dialects name a global in an instruction, as a call names its callee.
static void search_instr(Search *search, const Instr *instr) {
  const Function *callee = module_function(search->module, instr->symbol);
  if (instr->op->form == FORM_CALL && !(callee && callee->symbol.linkage == LINKAGE_EXTERN_WEAK))
    search_callee(search, instr->symbol);
  else
    search_constant(search, &(Constant){.kind = CONSTANT_ADDRESS, .symbol = instr->symbol});
}

static void search_function(Search *search, const Function *function) {
  if (!function || function->unsupported || !first_visit(search, &function, sizeof function))
    return;
  LIST_EACH (value, function->values)
    if (value->constant)
      search_constant(search, value->constant);
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->symbol)
        search_instr(search, *instr);
}

static bool is_definitive(const Global *global) {
  return global && global->initialiser && !linkage_is_interposable(global->symbol.linkage);
}

static const Module *module_of(const World *world, int side) {
  return world->functions[world->functions[side] ? side : 0]->module;
}

static GlobalUsage usage_of(const World *world, int side, const Global *global) {
  if (!linkage_is_local(global->symbol.linkage))
    return (GlobalUsage){!global->is_constant, true};
  return global_usage(world->arena, module_of(world, side), global->name);
}

static bool is_fixed(const World *world, int side, const Global *global) {
  return is_definitive(global) &&
         (global->is_constant || !usage_of(world, side, global).is_written);
}

static bool is_defined_alike(World *world, GlobalTable *table, const char *name);

static bool refers_alike(World *world, GlobalTable *table, const Constant *constant) {
  bool alike =
      constant->kind != CONSTANT_ADDRESS || is_defined_alike(world, table, constant->symbol);
  uint32_t count = constant->kind == CONSTANT_SPLAT ? 1 : constant->count;
  for (uint32_t i = 0; alike && constant->members && i < count; i++)
    alike = refers_alike(world, table, constant->members[i]);
  return alike;
}

static bool is_defined_alike(World *world, GlobalTable *table, const char *name) {
  static const bool answers[] = {false, true};
  const Global *a = module_global(module_of(world, 0), name);
  const Global *b = module_global(module_of(world, 1), name);
  const bool *known = map_get_name(&table->agreements, name);
  // The globals of a lowering of ClangIR get verdicts of their own (check/symbols.h).
  if (a == b || !a || !b || a->unsupported || b->unsupported || known ||
      (world->functions[0]->dialect->family == FAMILY_CIR &&
       world->functions[1]->dialect->family != FAMILY_CIR))
    return !known || *known;
  map_put_name(world->arena, &table->agreements, name, &answers[true]);
  const Layout *layout = world->sides[0]->step.run->layout;
  // What other modules could have had, but need not be kept, may become a declaration.
  bool may_be_declared = a->symbol.linkage == LINKAGE_AVAILABLE_EXTERNALLY;
  bool alike = a->symbol.is_thread_local == b->symbol.is_thread_local &&
               a->address_space == b->address_space &&
               (!a->initialiser == !b->initialiser || may_be_declared ||
                module_of(world, 0)->language != module_of(world, 1)->language);
  if (alike && a->initialiser && b->initialiser)
    alike = initialiser_refines(world->arena, layout, a->initialiser, b->initialiser) &&
            refers_alike(world, table, a->initialiser);
  // The rest of the module may write what this function only reads.
  alike &= is_fixed(world, 0, a) || !b->is_constant || a->is_constant;
  map_put_name(world->arena, &table->agreements, name, &answers[alike]);
  return alike;
}

static bool may_merge(const Global *global) {
  return global && global->is_constant && global->symbol.unnamed_address;
}

// Constants whose address means nothing are one object if they hold the same, whatever their names.
static const Symbol *equal_constant(World *world, GlobalTable *table, const Global *global) {
  if (!may_merge(global) || !is_definitive(global) || global->unsupported)
    return NULL;
  LIST_EACH (symbol, table->symbols[0]) {
    const Global *other = module_global(module_of(world, 0), symbol->name);
    if (may_merge(other) && is_definitive(other) && other->address_space == global->address_space &&
        initialiser_refines(world->arena, world->sides[0]->step.run->layout, other->initialiser,
                            global->initialiser) &&
        refers_alike(world, table, global->initialiser))
      return symbol;
  }
  return NULL;
}

static void add_symbol(World *world, GlobalTable *table, int side, const char *name) {
  const Global *global = module_global(module_of(world, side), name);
  const Global *original = module_global(module_of(world, 0), name);
  bool is_shared = side == 1 && is_defined_alike(world, table, name);
  const uint32_t *known = is_shared ? map_get_name(&table->ids[0], name) : NULL;
  const Symbol *equal = known ? NULL : equal_constant(world, table, global);
  const Global *judged = original ? original : global;
  bool is_hidden = judged && !judged->unsupported && !usage_of(world, !original, judged).is_leaked;
  uint32_t id = known   ? *known
                : equal ? equal->id
                        : (is_hidden ? FIRST_HIDDEN : FIRST_GLOBAL) + table->count++;
  LIST_PUSH(world->arena, table->symbols[side], (Symbol){name, id});
  map_put_name(world->arena, &table->ids[side], name, ARENA_COPY(world->arena, &id, 1));
}

// A pass over the whole module may split, shrink or drop a variable that no other module sees.
static void doubt_changed_variable(World *world, GlobalTable *table, const char *name) {
  const Global *a = module_global(module_of(world, 0), name);
  const Global *b = module_global(module_of(world, 1), name);
  const Global *either = a ? a : b;
  if (!either || a == b || either->unsupported || (b && b->unsupported))
    return;
  bool is_changed = !a || !b || !is_defined_alike(world, table, name) ||
                    is_fixed(world, 0, a) != is_fixed(world, 1, b);
  bool may_change = linkage_is_local(either->symbol.linkage) ||
                    module_global(module_of(world, 0), "llvm.global_ctors");
  // The vectoriser's test for overlap takes the address of a variable that nothing writes.
  bool is_laid_open = a && b && !a->is_constant && usage_of(world, 1, b).is_leaked;
  if (is_changed && may_change && (is_laid_open || !is_fixed(world, !a, either)))
    world_doubt(world, term_bool(world->terms, true),
                arena_format(world->arena, "the module as a whole has changed @%s", name));
}

static const GlobalTable *global_table(Step *step) {
  World *world = step_memory(step)->world;
  if (world->globals)
    return world->globals;
  GlobalTable *table = ARENA_NEW(world->arena, GlobalTable);
  for (int side = 0; side < 2 && world->functions[side]; side++) {
    Search search = {world, module_of(world, side)};
    search_function(&search, world->functions[side]);
    if (search.names.count > MOST_GLOBALS / 2)
      step_past_limit(step, "more than %d globals in one function", MOST_GLOBALS / 2);
    table->addresses = side ? table->addresses : search.addresses;
    LIST_EACH (name, search.names) {
      add_symbol(world, table, side, *name);
      doubt_changed_variable(world, table, *name);
    }
  }
  return world->globals = table;
}

static uint64_t global_align(const Layout *layout, const Global *global) {
  if (!global || global->unsupported)
    return 1;
  if (global->align)
    return global->align;
  return is_definitive(global) ? layout_global_align(layout, global->type)
                               : layout_align(layout, global->type);
}

// Only a definition can change the alignment, and then the source may have that one too.
static uint64_t known_align(Memory *memory, const Global *global) {
  const Layout *layout = memory_layout(&memory->step);
  const Global *a = module_global(module_of(memory->world, 0), global->name);
  const Global *b = module_global(module_of(memory->world, 1), global->name);
  if (!a || !b)
    return global_align(layout, global);
  if (!is_definitive(b))
    return global_align(layout, a);
  return MAX(is_target_side(memory) ? 1 : global_align(layout, a), global_align(layout, b));
}

// A pass over the whole module may work out which values it ever holds, as `ipsccp` does.
static bool may_be_tracked(const World *world, int side, const Global *global) {
  return module_of(world, 0) != module_of(world, 1) && !world->encoding->is_local_pass &&
         global->type->kind != TYPE_STRUCT && global->type->kind != TYPE_ARRAY &&
         !usage_of(world, side, global).is_leaked;
}

static void describe_global(Memory *memory, int side, Object *object, const Global *global) {
  World *world = memory->world;
  if (global->unsupported)
    step_unsupported(&memory->step, "%s, in @%s", global->unsupported, global->name);
  object->align = known_align(memory, global);
  object->is_constant = global->is_constant || is_fixed(world, side, global);
  object->may_merge = may_merge(global);
  object->may_be_missing = global->symbol.linkage == LINKAGE_EXTERN_WEAK;
  object->least_size = layout_size(memory_layout(&memory->step), global->type);
  if (!is_definitive(global))
    return;
  object->size = term_word(world->terms, 64, object->least_size);
  if (object->is_constant || world->from_start)
    object->initialiser = global->initialiser;
  else if (may_be_tracked(world, side, global))
    object->first_value = global->initialiser;
}

// One byte, so that it has an address of its own.
static void describe_function(Memory *memory, Object *object, const Function *function) {
  const Function *original =
      function ? module_function(module_of(memory->world, 0), function->name) : NULL;
  if (original && function_is_declaration(function))
    function = original;
  object->align = function ? MAX(function->align, 1) : 1;
  object->is_constant = true;
  object->may_merge = function && function->symbol.unnamed_address;
  object->may_be_missing = function && function->symbol.linkage == LINKAGE_EXTERN_WEAK;
  object->size = term_word(memory->world->terms, 64, 1);
}

static void add_global(Memory *memory, int side, const Symbol *symbol) {
  World *world = memory->world;
  Object *object = map_get(&memory->objects, &symbol->id, sizeof symbol->id);
  const Global *global = module_global(module_of(world, side), symbol->name);
  // Merged constants have the greatest alignment among them.
  if (object && may_merge(global) && side == is_target_side(memory))
    object->align = object->placed_align = MAX(object->align, known_align(memory, global));
  if (object)
    return;
  object = ARENA_NEW(world->arena, Object);
  object->name = arena_format(world->arena, "@%s", symbol->name);
  object->id = symbol->id;
  if (global)
    describe_global(memory, side, object, global);
  else
    describe_function(memory, object, module_function(module_of(world, side), symbol->name));
  object->placed_align = object->align;
  object->definer = world->sides[side];
  map_put(world->arena, &memory->objects, &object->id, sizeof object->id, object);
}

// A side sees the other's, where it has none of its own.
const Objects *memory_globals(Memory *memory) {
  if (memory->knows_globals)
    return &memory->globals;
  memory->knows_globals = true;
  const GlobalTable *table = global_table(&memory->step);
  int own = is_target_side(memory);
  for (int i = 0; i < 2; i++)
    LIST_EACH (symbol, table->symbols[own ^ i])
      add_global(memory, own ^ i, symbol);
  for (uint32_t i = 0; i < table->count; i++) {
    Object *object = object_with_id(memory, FIRST_GLOBAL + i);
    LIST_PUSH(memory->world->arena, memory->globals,
              object ? object : object_with_id(memory, FIRST_HIDDEN + i));
  }
  return &memory->globals;
}

bool global_is_spelt_out(Memory *memory, const Object *global) {
  return global->is_constant && global->initialiser && global->least_size <= LARGEST_SPELT_OUT &&
         memory_globals(memory)->count <= MOST_SPELT_OUT;
}

const Object *global_named(Memory *memory, const char *name) {
  const GlobalTable *table = global_table(&memory->step);
  const uint32_t *id = map_get_name(&table->ids[is_target_side(memory)], name);
  return id ? object_with_id(memory, *id) : NULL;
}

// What `inrange` rules out is not followed. So the source must reach the object by no other way
// than such addresses, of which this is one.
void check_confinement(Step *step, const Constant *address) {
  bool is_kept = false, is_always_confined = true;
  LIST_EACH (each, global_table(step)->addresses) {
    const Constant *other = *each;
    if (strcmp(other->symbol, address->symbol) != 0)
      continue;
    is_always_confined &= constant_is_confined(other);
    is_kept |= other->offset == address->offset && constant_keeps_range(other, address);
  }
  suspect_if(step, term_bool(step->terms, !is_kept || !is_always_confined),
             "only the target confines an address by inrange");
}

Lane memory_symbol(Step *step, const char *name, const Type *pointer_type) {
  Memory *memory = step_memory(step);
  const Object *global = global_named(memory, name);
  if (!global)
    step_unsupported(step, "the address of @%s", name);
  Lane start = start_of(step, global, pointer_type);
  note_address_space(step, start.block, pointer_type);
  if (!global->may_be_missing)
    return start;
  return lane_select(world_rarely(memory->world, "missing", start.block, NULL, NULL),
                     memory_null(step, pointer_type), start);
}

const char *memory_callee(Step *step, Lane pointer) {
  Memory *memory = step_memory(step);
  step_ub_if(step, block_has_id(memory, pointer.block, ID_NONE), "a call through null");
  const Targets *targets = block_targets(memory, pointer.block);
  const Object *object = targets->count == 1 ? targets->items[0].object : NULL;
  if (object && !object->site && term_is_zero(pointer.bits) &&
      module_function(step->function->module, object->name + 1))
    return object->name + 1;
  LIST_EACH (target, *targets)
    if (target->object && !target->object->may_be_missing)
      world_doubt(memory->world, term_and(step_live(step), target->when),
                  "what is known of the callee of an indirect call is not used");
  return NULL;
}

CalleeNames memory_likely_callees(Step *step) {
  World *world = step_memory(step)->world;
  CalleeNames names = {0};
  LIST_EACH (global, *memory_globals(step_memory(step))) {
    const char *name = (*global)->name + 1;
    if (module_function(step->function->module, name) && !(*global)->may_be_missing &&
        !(is_aligning(world) && function_count_calls(world->functions[0], name) ==
                                    function_count_calls(world->functions[1], name)))
      LIST_PUSH(step->arena, names, name);
  }
  return names;
}

Term memory_is_function(Step *step, Lane pointer, const char *name) {
  Memory *memory = step_memory(step);
  const GlobalTable *table = global_table(step);
  int own = is_target_side(memory);
  const uint32_t *id = map_get_name(&table->ids[own], name);
  id = id ? id : map_get_name(&table->ids[!own], name);
  Lane start = {term_like(pointer.bits, 0), pointer.poison, block_of_id(step->terms, *id)};
  return term_eq(observed_address(step, pointer), observed_address(step, start));
}
