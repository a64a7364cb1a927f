// A packed program is "FOLD", a version byte, the module, and the XXH32 of all that, least
// significant byte first. The sum keeps bytes that an engine has damaged from passing as a program.
//
// Corpora outlive releases. So the IR's enumerations may grow only at their ends, and a new field
// means a new VERSION and is coded only from that version on.
#include "fuzz/mutate/pack.h"

#include "fuzz/mutate/coder.h"
#include "oracle/dialects/llvm/syntax.h"
#include "oracle/ir/edit.h"

#include <xxhash.h>

static const uint8_t magic[] = {'F', 'O', 'L', 'D'};
enum { VERSION = 2, SUM_BYTES = 4 };

static void code_symbol_attributes(Coder *coder, SymbolAttributes *symbol) {
  CODE_NUMBER(coder, symbol->linkage, LINKAGE_COUNT - 1);
  CODE_NUMBER(coder, symbol->visibility, VISIBILITY_PROTECTED);
  CODE_NUMBER(coder, symbol->unnamed_address, 1);
  CODE_NUMBER(coder, symbol->dso_local, 1);
  symbol->section = code_text(coder, symbol->section);
  if (coder->version >= 2)
    CODE_NUMBER(coder, symbol->is_thread_local, 1);
}

static const Dialect *code_dialect(Coder *coder, const Dialect *dialect) {
  const char *name = code_text(coder, dialect ? dialect->name : NULL);
  dialect = name ? dialect_named(name) : NULL;
  code_require(coder, dialect || !name);
  return dialect;
}

static uint32_t code_flags(Coder *coder, uint32_t flags) {
  uint32_t coded = 0;
  for (uint32_t count = code_count(coder, (uint32_t)__builtin_popcount(flags)); count; count--) {
    uint32_t flag = flag_named(code_name(coder, flags ? flag_name(flags & -flags) : NULL));
    code_require(coder, flag);
    coded |= flag;
    flags &= flags - 1;
  }
  return coded;
}

static uint32_t code_index(Coder *coder, uint32_t index, uint32_t count) {
  return code_require(coder, count) ? (uint32_t)code_number(coder, index, count - 1) : 0;
}

static void code_values(Coder *coder, const Function *function, ValueIds *values) {
  CODE_EACH (coder, value, *values)
    *value = code_index(coder, *value, function->values.count);
}

static void code_operation(Coder *coder, Instr *instr) {
  instr->op = op_named(code_name(coder, instr->op ? instr->op->name : NULL));
  code_require(coder, instr->op);
  instr->flags = code_flags(coder, instr->flags);
  const Predicates *predicates = instr->op ? instr->op->predicates : NULL;
  if (!predicates) {
    CODE_NUMBER(coder, instr->predicate, UINT32_MAX);
    return;
  }
  int found = predicate_named(predicates, code_name(coder, predicates->names[instr->predicate]));
  instr->predicate = code_require(coder, found >= 0) ? (uint32_t)found : 0;
}

static void code_instr(Coder *coder, const Function *function, Instr *instr) {
  code_operation(coder, instr);
  code_values(coder, function, &instr->operands);
  code_values(coder, function, &instr->results);
  CODE_EACH (coder, immediate, instr->immediates)
    *immediate = code_signed(coder, *immediate);
  CODE_EACH (coder, successor, instr->successors) {
    successor->block = code_index(coder, successor->block, function->blocks.count);
    code_values(coder, function, &successor->arguments);
  }
  CODE_EACH (coder, region, instr->regions)
    *region = code_index(coder, *region, function->blocks.count);
  instr->type = code_type(coder, instr->type);
  CODE_NUMBER(coder, instr->align, UINT64_MAX);
  instr->symbol = code_text(coder, instr->symbol);
  if (code_number(coder, instr->attributes != NULL, 1)) {
    instr->attributes = CODE_ROOM(coder, instr->attributes, 1);
    code_call_attributes(coder, instr->attributes);
  }
  if (coder->version >= 2)
    code_atomicity(coder, &instr->atomicity);
}

static void code_body(Coder *coder, Function *function) {
  CODE_EACH (coder, value, function->values) {
    value->constant = code_constant(coder, value->constant);
    value->type = value->constant ? value->constant->type : code_type(coder, value->type);
    value->dialect = code_dialect(coder, value->dialect);
    code_require(coder, value->type);
  }
  CODE_EACH (coder, block, function->blocks) {
    code_values(coder, function, &block->parameters);
    CODE_EACH (coder, instr, block->instrs) {
      *instr = coder->reading ? ARENA_NEW(coder->arena, Instr) : *instr;
      code_instr(coder, function, *instr);
      for (uint32_t i = 0; i < (*instr)->results.count && !coder->failed; i++)
        value_of(function, (*instr)->results.items[i])->instr = *instr;
    }
  }
  code_require(coder, function->blocks.count);
}

static void code_function(Coder *coder, Function *function) {
  function->name = code_name(coder, function->name);
  code_require(coder, (function->dialect = code_dialect(coder, function->dialect)));
  CODE_EACH (coder, result, function->results)
    code_require(coder, (*result = code_type(coder, *result)));
  CODE_NUMBER(coder, function->variadic, 1);
  code_call_attributes(coder, &function->attributes);
  code_symbol_attributes(coder, &function->symbol);
  function->unsupported = code_text(coder, function->unsupported);
  function->verbatim = code_text(coder, function->verbatim);
  if (coder->version >= 2) {
    CODE_NUMBER(coder, function->align, UINT64_MAX);
    function->personality = code_text(coder, function->personality);
  }
  code_body(coder, function);
}

static void code_global(Coder *coder, Global *global) {
  global->name = code_name(coder, global->name);
  global->type = code_type(coder, global->type);
  global->initialiser = code_constant(coder, global->initialiser);
  CODE_NUMBER(coder, global->is_constant, 1);
  CODE_NUMBER(coder, global->address_space, UINT32_MAX);
  CODE_NUMBER(coder, global->align, UINT64_MAX);
  code_symbol_attributes(coder, &global->symbol);
  global->unsupported = code_text(coder, global->unsupported);
  global->verbatim = code_text(coder, global->verbatim);
  code_require(coder, global->type || global->unsupported);
}

static void code_annotation(Coder *coder, Annotation *annotation) {
  annotation->subject = code_name(coder, annotation->subject);
  annotation->name = code_name(coder, annotation->name);
  annotation->file = code_text(coder, annotation->file);
  CODE_NUMBER(coder, annotation->line, UINT32_MAX);
  CODE_EACH (coder, argument, annotation->arguments)
    code_require(coder, (*argument = code_constant(coder, *argument)));
}

static void code_module(Coder *coder, Module *module) {
  CODE_NUMBER(coder, module->language, LANGUAGE_LLVM);
  module->data_layout = code_text(coder, module->data_layout);
  module->triple = code_text(coder, module->triple);
  CODE_NUMBER(coder, module->index_width, UINT32_MAX);
  module->verbatim_prologue = code_text(coder, module->verbatim_prologue);
  module->verbatim_epilogue = code_text(coder, module->verbatim_epilogue);
  CODE_EACH (coder, global, module->globals) {
    *global = CODE_ROOM(coder, *global, 1);
    code_global(coder, *global);
  }
  CODE_EACH (coder, function, module->functions) {
    *function = CODE_ROOM(coder, *function, 1);
    (*function)->module = module;
    code_function(coder, *function);
  }
  CODE_EACH (coder, annotation, module->annotations)
    code_annotation(coder, annotation);
  if (coder->version < 2)
    return;
  module->assembly = code_text(coder, module->assembly);
  CODE_EACH (coder, alias, module->aliases) {
    *alias = CODE_ROOM(coder, *alias, 1);
    code_global(coder, *alias);
    code_require(coder, (*alias)->initialiser || (*alias)->verbatim);
  }
}

// Version 1 left the type of a variadic call to its callee.
static void migrate_calls(const Function *function) {
  LIST_EACH (block, function->blocks)
    LIST_EACH (instr, block->instrs)
      if ((*instr)->op == op_named("llvm.call"))
        (*instr)->type = stated_call_type(function_arena(function), function, *instr);
}

Bytes pack_program(Arena *arena, const Module *program) {
  Module *copy = module_copy(arena, program);
  LIST_EACH (function, copy->functions) {
    if ((*function)->unsupported) { // only its signature means anything
      (*function)->blocks.count = 1;
      (*function)->blocks.items[0].instrs.count = 0;
    }
    function_compact(*function);
  }
  Coder coder = {arena, .version = VERSION};
  for (size_t i = 0; i < sizeof magic; i++)
    code_number(&coder, magic[i], 0);
  code_number(&coder, VERSION, 0);
  code_module(&coder, copy);
  uint32_t sum = XXH32(coder.output.items, coder.output.count, 0);
  for (uint32_t i = 0; i < SUM_BYTES; i++)
    LIST_PUSH(arena, coder.output, (uint8_t)(sum >> 8 * i));
  return coder.output;
}

Module *unpack_program(Arena *arena, const uint8_t *bytes, size_t size) {
  if (size < sizeof magic + SUM_BYTES || memcmp(bytes, magic, sizeof magic) != 0)
    return NULL;
  Coder coder = {arena, true, .input = bytes + sizeof magic, .end = bytes + size - SUM_BYTES};
  uint32_t sum = XXH32(bytes, size - SUM_BYTES, 0);
  for (uint32_t i = 0; i < SUM_BYTES; i++)
    code_require(&coder, coder.end[i] == (uint8_t)(sum >> 8 * i));
  code_require(&coder, CODE_NUMBER(&coder, coder.version, VERSION));
  Module *module = module_new(arena, LANGUAGE_MLIR);
  code_module(&coder, module);
  if (!code_require(&coder, coder.input == coder.end))
    return NULL;
  module_reindex(module);
  for (uint32_t i = 0; coder.version < 2 && i < module->functions.count; i++)
    migrate_calls(module->functions.items[i]);
  return module;
}
