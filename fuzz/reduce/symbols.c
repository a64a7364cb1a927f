// Edits of a module's symbols, and of all that a program promises. The sites of the module as a
// whole count as its subject's.
#include "fuzz/generate/generate.h"
#include "fuzz/generate/tidy.h"
#include "fuzz/reduce/edits.h"
#include "oracle/ir/attribute_table.h"

static bool is_subject(const Function *function) {
  return function == program_subject(function->module);
}

void drop_symbols(Sites *sites) {
  Module *module = sites->function->module;
  if (!is_subject(sites->function))
    return;
  for (uint32_t i = module->annotations.count; i-- > 0;)
    if (site_is_chosen(sites))
      LIST_REMOVE(module->annotations, i);
  for (uint32_t i = module->aliases.count; i-- > 0;)
    if (site_is_chosen(sites))
      LIST_REMOVE(module->aliases, i);
  for (uint32_t i = module->functions.count; i-- > 0;) {
    const Function *function = module->functions.items[i];
    if (function != sites->function && !module_mentions(module, function->name) &&
        site_is_chosen(sites))
      LIST_REMOVE(module->functions, i);
  }
  for (uint32_t i = module->globals.count; i-- > 0;)
    if (!module_mentions(module, module->globals.items[i]->name) && site_is_chosen(sites))
      LIST_REMOVE(module->globals, i);
  if (sites->end)
    module_reindex(module);
}

// A fault may lie wholly in a callee, which then takes the subject's place.
void drop_caller(Sites *sites) {
  Module *module = sites->function->module;
  const Function *subject = program_subject(module);
  if (sites->function == subject || module_mentions(module, subject->name) ||
      !site_is_chosen(sites))
    return;
  uint32_t position = 0;
  while (module->functions.items[position] != subject)
    position++;
  LIST_REMOVE(module->functions, position);
  module_reindex(module);
  program_subject(module)->symbol = (SymbolAttributes){0};
}

// A function or global becomes a declaration.
void drop_definitions(Sites *sites) {
  const Module *module = sites->function->module;
  if (!is_subject(sites->function))
    return;
  LIST_EACH (function, module->functions)
    if (*function != sites->function && !(*function)->unsupported &&
        !function_is_declaration(*function) && site_is_chosen(sites))
      function_drop_body(*function);
  LIST_EACH (global, module->globals)
    if ((*global)->initialiser && site_is_chosen(sites)) {
      (*global)->initialiser = NULL;
      (*global)->symbol = (SymbolAttributes){0};
    }
}

// A member that is set is a site, and is zeroed if that is chosen.
#define DROP(sites, member) ((member) && site_is_chosen(sites) ? (void)((member) = 0) : (void)0)

static void drop_bits(Sites *sites, uint32_t *bits) {
  for (uint32_t left = *bits; left; left &= left - 1)
    if (site_is_chosen(sites))
      *bits &= ~(left & -left);
}

// `left` is a copy of the record. A call and its callee would part over an attribute with a type.
static void drop_attributes(Sites *sites, Record kind, void *record, void *left) {
  for (const AttributeRow *row; (row = attribute_take(kind, left, UINT32_MAX));)
    if (row->kind != FIELD_TYPE && site_is_chosen(sites))
      attribute_clear(row, record);
}

static void drop_value_attributes(Sites *sites, ValueAttributes *attributes) {
  ValueAttributes left = *attributes;
  if (!value_attributes_empty(attributes))
    drop_attributes(sites, RECORD_VALUE, attributes, &left);
}

static void drop_call_attributes(Sites *sites, CallAttributes *attributes) {
  CallAttributes left = *attributes;
  drop_attributes(sites, RECORD_CALL, attributes, &left);
  if (attributes->aliasing) {
    Aliasing kept = *attributes->aliasing, unseen = kept;
    drop_attributes(sites, RECORD_ALIASING, &kept, &unseen);
    attributes->aliasing = aliasing_intern(kept);
  }
  drop_value_attributes(sites, &attributes->result);
  for (uint32_t i = 0; i < attributes->parameter_count; i++)
    drop_value_attributes(sites, &attributes->parameters[i]);
}

static void drop_symbol_attributes(Sites *sites, SymbolAttributes *symbol) {
  DROP(sites, symbol->visibility);
  DROP(sites, symbol->linkage);
  DROP(sites, symbol->unnamed_address);
  DROP(sites, symbol->dso_local);
  DROP(sites, symbol->section);
  DROP(sites, symbol->is_thread_local);
}

static void drop_module_promises(Sites *sites, Module *module) {
  DROP(sites, module->data_layout);
  DROP(sites, module->triple);
  DROP(sites, module->index_width);
  DROP(sites, module->assembly);
  LIST_EACH (function, module->functions) {
    DROP(sites, (*function)->align);
    DROP(sites, (*function)->personality);
    drop_call_attributes(sites, &(*function)->attributes);
    drop_symbol_attributes(sites, &(*function)->symbol);
  }
  LIST_EACH (global, module->globals) {
    DROP(sites, (*global)->is_constant);
    DROP(sites, (*global)->align);
    drop_symbol_attributes(sites, &(*global)->symbol);
  }
}

void drop_promises(Sites *sites) {
  if (is_subject(sites->function))
    drop_module_promises(sites, sites->function->module);
  LIST_EACH (block, sites->function->blocks)
    LIST_EACH (instr, block->instrs) {
      drop_bits(sites, &(*instr)->flags);
      DROP(sites, (*instr)->align);
      if ((*instr)->attributes)
        drop_call_attributes(sites, (*instr)->attributes);
    }
}
