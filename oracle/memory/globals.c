// Finds the globals that the two functions refer to. Any other is just one more external object.
#include "oracle/memory/state.h"

enum { MOST_GLOBALS = FIRST_EXTERNAL / 2 };

typedef struct {
  Arena *arena;
  const Module *module;
  Map seen;
  LIST(const char *) names; // of globals, and of functions whose address is taken
} Search;

static void search_function(Search *search, const Function *function);

static bool first_visit(Search *search, const void *key, size_t size) {
  bool is_new = !map_get(&search->seen, key, size);
  map_put(search->arena, &search->seen, key, size, search);
  return is_new;
}

static void search_constant(Search *search, const Constant *constant) {
  if (constant->kind == CONSTANT_COMPOSITE || constant->kind == CONSTANT_SPLAT) {
    uint32_t count = constant->kind == CONSTANT_SPLAT ? 1 : constant->count;
    for (uint32_t i = 0; i < count; i++)
      search_constant(search, constant->members[i]);
  } else if (constant->kind == CONSTANT_ADDRESS &&
             first_visit(search, constant->symbol, strlen(constant->symbol))) {
    LIST_PUSH(search->arena, search->names, constant->symbol);
    const Global *global = module_global(search->module, constant->symbol);
    if (global && global->initialiser)
      search_constant(search, global->initialiser);
    search_function(search, module_function(search->module, constant->symbol));
  }
}

// Some dialects name a global in an instruction, as a call names its callee.
static void search_instr(Search *search, const Instr *instr) {
  if (instr->op->form == FORM_CALL)
    search_function(search, module_function(search->module, instr->symbol));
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

// The linker may pick another definition (LangRef, Linkage Types).
static bool is_definitive(const Global *global) {
  return global->initialiser && !linkage_is_interposable(global->symbol.linkage);
}

static uint64_t global_align(const Layout *layout, const Global *global) {
  if (!global || global->unsupported)
    return 1;
  if (global->align)
    return global->align;
  return is_definitive(global) ? layout_global_align(layout, global->type)
                               : layout_align(layout, global->type);
}

static void describe_global(Memory *memory, Object *object, const Global *global) {
  const Layout *layout = memory_layout(&memory->step);
  if (global->unsupported)
    step_unsupported(&memory->step, "%s, in @%s", global->unsupported, global->name);
  object->is_constant = global->is_constant;
  object->may_merge = global->is_constant && global->symbol.unnamed_address;
  object->may_be_missing = global->symbol.linkage == LINKAGE_EXTERN_WEAK;
  object->least_size = layout_size(layout, global->type);
  if (!is_definitive(global))
    return;
  object->size = term_word(memory->world->terms, 64, object->least_size);
  if (global->is_constant || memory->world->from_start)
    object->initialiser = global->initialiser;
}

// One byte, so that it has an address of its own.
static void describe_function(Memory *memory, Object *object, const Function *function) {
  object->is_constant = true;
  object->may_merge = function && function->symbol.unnamed_address;
  object->may_be_missing = function && function->symbol.linkage == LINKAGE_EXTERN_WEAK;
  object->size = term_word(memory->world->terms, 64, 1);
}

// A side that lacks the global sees the other's. Both get the greater alignment, which the less
// aligned side may have too.
static Object *new_global(Memory *memory, const char *name) {
  const World *world = memory->world;
  const Module *own = memory->step.function->module;
  const Function *partner = world->functions[!is_target_side(memory)];
  const Module *other = partner ? partner->module : own;
  const Global *here = module_global(own, name);
  const Global *there = module_global(other, name);
  const Layout *layout = memory_layout(&memory->step);
  Object *object = ARENA_NEW(world->arena, Object);
  object->name = arena_format(world->arena, "@%s", name);
  object->id = FIRST_GLOBAL + memory->globals.count;
  object->align = MAX(global_align(layout, here), global_align(layout, there));
  if (here || there)
    describe_global(memory, object, here ? here : there);
  else
    describe_function(memory, object, module_function(own, name));
  return object;
}

const Objects *memory_globals(Memory *memory) {
  World *world = memory->world;
  if (memory->knows_globals)
    return &memory->globals;
  memory->knows_globals = true;
  Search search = {.arena = world->arena};
  for (int side = 0; side < 2 && world->functions[side]; side++) {
    search.module = world->functions[side]->module;
    search_function(&search, world->functions[side]);
  }
  if (search.names.count > MOST_GLOBALS)
    step_unsupported(&memory->step, "more than %d globals in one function", MOST_GLOBALS);
  LIST_EACH (name, search.names)
    LIST_PUSH(world->arena, memory->globals, new_global(memory, *name));
  return &memory->globals;
}

// Loads see each side's own initialiser, but what a callee or the caller makes of it is not
// followed.
Term constants_differ(World *world) {
  const Memory *source = world->sides[0];
  const Memory *target = world->sides[1];
  for (uint32_t i = 0; i < MIN(source->globals.count, target->globals.count); i++) {
    const Constant *a = source->globals.items[i]->initialiser;
    const Constant *b = target->globals.items[i]->initialiser;
    if (a && b && a->type == b->type && !constant_equal(world->arena, a, b)) {
      Term seen = world_rarely(world, "constant is seen", block_of_id(world->terms, i), NULL, NULL);
      world_doubt(world, seen, "a constant has another initialiser in the target");
      return seen;
    }
  }
  return term_bool(world->terms, false);
}

const Object *global_named(Memory *memory, const char *name) {
  LIST_EACH (global, *memory_globals(memory))
    if (strcmp((*global)->name + 1, name) == 0)
      return *global;
  return NULL;
}

Lane memory_symbol(Step *step, const char *name, const Type *pointer_type) {
  Memory *memory = step_memory(step);
  Lane null = memory_null(step, pointer_type);
  const Object *global = global_named(memory, name);
  if (!global)
    step_unsupported(step, "the address of @%s", name);
  Lane start = {null.bits, null.poison, block_of_id(step->terms, global->id)};
  note_address_space(step, start.block, pointer_type);
  if (!global->may_be_missing)
    return start;
  return lane_select(world_rarely(memory->world, "missing", start.block, NULL, NULL), null, start);
}
