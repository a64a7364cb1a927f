// Alias metadata on a program's loads and stores. It need not be true: where it is not, the program
// is undefined, and the other inputs remain.
#include "fuzz/generate/memory_parts.h"

static const TypeTag *decide_tag(const Builder *builder) {
  static const char *const names[] = {"int", "int", "float", "omnipotent char"};
  const TypeNode *root = type_node_intern((TypeNode){"Simple C/C++ TBAA"});
  const TypeNode *any = type_node_intern((TypeNode){names[3], 1, &(TypeMember){root}});
  const char *name = DECIDE_PICK(builder->decisions, names);
  const TypeNode *type =
      name == names[3] ? any : type_node_intern((TypeNode){name, 1, &(TypeMember){any}});
  return type_tag_intern((TypeTag){type, type});
}

// In a loop, each trip then has a scope of its own.
static void declare_scope(const Builder *builder, const Scope *scope) {
  Function *function = builder_function(builder);
  Cursor start = {function, builder_below(builder, function->blocks.count), 0};
  Instr *declaration =
      cursor_emit(&start, "llvm.intr.experimental.noalias.scope.decl", NULL, NULL, 0);
  declaration->attributes = ARENA_NEW(builder_arena(builder), CallAttributes);
  declaration->attributes->aliasing = aliasing_intern((Aliasing){.scopes = {1, &scope}});
}

void add_alias_metadata(const MemoryPlan *plan) {
  const Builder *builder = &plan->builder;
  bool uses_tags = builder_decides(builder, CHANCE_TAGS_NOT_SCOPES);
  const Scope *scope = scope_intern((Scope){"scope", "domain"});
  LIST_EACH (block, builder_function(builder)->blocks)
    LIST_EACH (access, block->instrs) {
      Instr *instr = *access;
      if ((instr->op != op_named("llvm.load") && instr->op != op_named("llvm.store")) ||
          !builder_decides(builder, CHANCE_ACCESS_HAS_METADATA))
        continue;
      Aliasing aliasing = {uses_tags ? decide_tag(builder) : NULL};
      if (!uses_tags)
        *(builder_decides(builder, CHANCE_IN_SCOPE) ? &aliasing.scopes : &aliasing.noalias) =
            (Scopes){1, &scope};
      if (!instr->attributes)
        instr->attributes = ARENA_NEW(builder_arena(builder), CallAttributes);
      instr->attributes->aliasing = aliasing_intern(aliasing);
    }
  if (!uses_tags && builder_decides(builder, CHANCE_SCOPE_DECLARED))
    declare_scope(builder, scope);
}
