// A module's symbols: signatures first, then globals, then bodies, so that whatever refers to a
// symbol with no semantics can say so. A function whose body alone has none may still be called.
#include "oracle/read/llvm/reader.h"

#include "oracle/dialects/dialects.h"
#include "oracle/support/limits.h"

static const char *text_or_null(Arena *arena, const char *text) {
  return text && *text ? arena_string(arena, text) : NULL;
}

static SymbolAttributes read_symbol_attributes(Arena *arena, LLVMValueRef symbol) {
  static const Linkage linkages[LLVMLinkerPrivateWeakLinkage + 1] = {
      [LLVMAvailableExternallyLinkage] = LINKAGE_AVAILABLE_EXTERNALLY,
      [LLVMLinkOnceAnyLinkage] = LINKAGE_LINKONCE,
      [LLVMLinkOnceODRLinkage] = LINKAGE_LINKONCE_ODR,
      [LLVMWeakAnyLinkage] = LINKAGE_WEAK,
      [LLVMWeakODRLinkage] = LINKAGE_WEAK_ODR,
      [LLVMAppendingLinkage] = LINKAGE_APPENDING,
      [LLVMInternalLinkage] = LINKAGE_INTERNAL,
      [LLVMPrivateLinkage] = LINKAGE_PRIVATE,
      [LLVMExternalWeakLinkage] = LINKAGE_EXTERN_WEAK,
      [LLVMCommonLinkage] = LINKAGE_COMMON};
  static const Visibility visibilities[] = {[LLVMHiddenVisibility] = VISIBILITY_HIDDEN,
                                            [LLVMProtectedVisibility] = VISIBILITY_PROTECTED};
  return (SymbolAttributes){
      .linkage = linkages[LLVMGetLinkage(symbol)],
      .visibility = visibilities[LLVMGetVisibility(symbol)],
      .unnamed_address = LLVMGetUnnamedAddress(symbol) == LLVMGlobalUnnamedAddr,
      .section = LLVMIsAGlobalObject(symbol) ? text_or_null(arena, LLVMGetSection(symbol)) : NULL,
      .is_thread_local = LLVMIsAGlobalVariable(symbol) && LLVMIsThreadLocal(symbol)};
}

typedef struct {
  LLVMValueRef source;
  Global *global; // one of these two
  Function *function;
  const Definition *written;
} Symbol;

static void read_signature(LlvmReader *reader, Symbol symbol) {
  symbol.function->symbol = read_symbol_attributes(reader->module->arena, symbol.source);
  read_llvm_signature(reader, symbol.source);
}

static void read_body(LlvmReader *reader, Symbol symbol) {
  refuse_new_flags(reader, symbol.source);
  read_llvm_body(reader, symbol.source, symbol.written);
}

static void read_heading(LlvmReader *reader, Symbol symbol) {
  Global *global = symbol.global;
  global->symbol = read_symbol_attributes(reader->module->arena, symbol.source);
  global->address_space = LLVMGetPointerAddressSpace(LLVMTypeOf(symbol.source));
  if (LLVMIsAGlobalVariable(symbol.source)) {
    global->is_constant = LLVMIsGlobalConstant(symbol.source);
    global->align = LLVMGetAlignment(symbol.source);
    read_llvm_metadata(reader, symbol.source, &(CallAttributes){0});
    if (LLVMIsExternallyInitialized(symbol.source))
      refuse(reader, "externally_initialized");
  }
  global->type = read_llvm_type(reader, LLVMGlobalGetValueType(symbol.source));
}

static void read_initialiser(LlvmReader *reader, Symbol symbol) {
  symbol.global->initialiser = read_llvm_constant(reader, LLVMGetInitializer(symbol.source));
  if (!symbol.global->initialiser)
    refuse(reader, "a constant expression in an initialiser");
}

static void read_alias(LlvmReader *reader, Symbol symbol) {
  read_heading(reader, symbol);
  if (LLVMIsAGlobalIFunc(symbol.source))
    refuse(reader, "an ifunc");
  const Constant *aliasee = read_llvm_constant(reader, LLVMAliasGetAliasee(symbol.source));
  if (!aliasee || aliasee->kind != CONSTANT_ADDRESS)
    refuse(reader, "a constant expression in an alias");
  const Global *global = module_global(reader->module, aliasee->symbol);
  symbol.global->symbol.is_thread_local = global && global->symbol.is_thread_local;
  symbol.global->initialiser = aliasee;
}

// Says whether the part has semantics, and otherwise marks the symbol.
static bool try_part(LlvmReader *reader, void (*read)(LlvmReader *, Symbol), Symbol symbol) {
  arena_reset(&reader->scratch);
  reader->ids = reader->scopes = reader->scope_names = (Map){0};
  reader->function = symbol.function;
  if (!setjmp(reader->on_unsupported)) {
    read(reader, symbol);
    return true;
  }
  *(symbol.function ? &symbol.function->unsupported : &symbol.global->unsupported) =
      reader->unsupported;
  reader->has_verbatim = true;
  if (read != read_body)
    remember(&reader->arena, &reader->refusals, symbol.source, reader->unsupported);
  return false;
}

// A symbol with no name gets its number as one, so that printed text can refer to it.
static const char *symbol_name(LlvmReader *reader, LLVMValueRef symbol, uint32_t *next_number) {
  if (!*llvm_value_name(symbol)) {
    const char *name = arena_format(&reader->arena, "%u", (*next_number)++);
    LLVMSetValueName2(symbol, name, strlen(name));
  }
  return llvm_value_name(symbol);
}

#define EACH_SYMBOL(kind, symbol, module)                                                          \
  for (LLVMValueRef symbol = LLVMGetFirst##kind(module); symbol;                                   \
       (symbol) = LLVMGetNext##kind(symbol))

static void declare_alias(LlvmReader *reader, LLVMValueRef source, uint32_t *number) {
  Arena *arena = reader->module->arena;
  Global alias = {arena_string(arena, symbol_name(reader, source, number)), type_void()};
  LIST_PUSH(arena, reader->module->aliases, ARENA_COPY(arena, &alias, 1));
}

// An intrinsic is an operation, and a declaration with no semantics lives on only as text.
static void declare_symbols(LlvmReader *reader) {
  Module *module = reader->module;
  uint32_t number = 0;
  EACH_SYMBOL (Global, global, reader->source) {
    const char *name = symbol_name(reader, global, &number);
    try_part(reader, read_heading, (Symbol){global, module_add_global(module, name, type_void())});
  }
  EACH_SYMBOL (GlobalAlias, alias, reader->source)
    declare_alias(reader, alias, &number);
  EACH_SYMBOL (GlobalIFunc, ifunc, reader->source)
    declare_alias(reader, ifunc, &number);
  EACH_SYMBOL (Function, function, reader->source) {
    const char *name = symbol_name(reader, function, &number);
    if (is_operation_intrinsic(reader, function))
      continue;
    Symbol symbol = {function, .function = module_add_function(module, name, &llvm_dialect)};
    if (!try_part(reader, read_signature, symbol) && LLVMIsDeclaration(function))
      module->functions.count--;
  }
  if (reader->refusals.count)
    module_reindex(module);
}

static void read_globals(LlvmReader *reader) {
  Global **next = reader->module->globals.items;
  EACH_SYMBOL (Global, source, reader->source) {
    Global *global = *next++;
    if (!global->unsupported && !LLVMIsDeclaration(source))
      try_part(reader, read_initialiser, (Symbol){source, global});
  }
  next = reader->module->aliases.items;
  EACH_SYMBOL (GlobalAlias, alias, reader->source)
    try_part(reader, read_alias, (Symbol){alias, *next++});
  EACH_SYMBOL (GlobalIFunc, ifunc, reader->source)
    try_part(reader, read_alias, (Symbol){ifunc, *next++});
}

static void read_symbols(LlvmReader *reader, const Scan *scan) {
  Module *module = reader->module;
  module->data_layout = text_or_null(module->arena, LLVMGetDataLayoutStr(reader->source));
  module->triple = text_or_null(module->arena, LLVMGetTarget(reader->source));
  size_t length;
  const char *assembly = LLVMGetModuleInlineAsm(reader->source, &length);
  module->assembly = length ? arena_text(module->arena, assembly, length) : NULL;
  declare_symbols(reader);
  read_globals(reader);
  uint32_t defined = 0;
  EACH_SYMBOL (Function, source, reader->source) {
    if (LLVMIsDeclaration(source))
      continue;
    const Definition *written =
        defined < scan->definitions.count ? &scan->definitions.items[defined++] : NULL;
    Function *function = module_function(module, llvm_value_name(source));
    if (!function->unsupported)
      try_part(reader, read_body, (Symbol){source, .function = function, written});
  }
}

static bool read_in_context(LlvmReader *reader, const char *bytes, size_t size, ReadError *error) {
  Scan scan = is_bitcode(bytes, size) ? (Scan){0} : scan_llvm_text(&reader->arena, bytes, size);
  if (scan.too_deep) {
    *error = (ReadError){READ_LIMIT, .message = arena_format(reader->module->arena,
                                                             "brackets nest past the limit of %d",
                                                             LIMIT_NESTING)};
    return false;
  }
  static const char unused_kind[] = "foldcheck";
  reader->first_custom_metadata =
      LLVMGetMDKindIDInContext(reader->context, unused_kind, sizeof unused_kind - 1);
  if (!parse_llvm(reader, bytes, size, &scan, error))
    return false;
  LLVMTypeRef nothing = LLVMFunctionType(LLVMVoidTypeInContext(reader->context), NULL, 0, false);
  reader->blank =
      LLVMAddFunction(LLVMModuleCreateWithNameInContext("", reader->context), "blank", nothing);
  read_symbols(reader, &scan);
  if (reader->has_verbatim || is_bitcode(bytes, size) ||
      memmem(bytes, size, "dso_local", strlen("dso_local")))
    read_llvm_text(reader);
  return true;
}

// A context never gives memory back, so each file has its own. It owns the modules.
Module *read_llvm(Arena *arena, const char *bytes, size_t size, ReadError *error) {
  LlvmReader reader = {.context = LLVMContextCreate(), .module = module_new(arena, LANGUAGE_LLVM)};
  bool succeeded = read_in_context(&reader, bytes, size, error);
  if (succeeded)
    mend_old_bitcode(reader.module, bytes, size);
  LLVMContextDispose(reader.context);
  arena_free(&reader.scratch);
  arena_free(&reader.arena);
  return succeeded ? reader.module : NULL;
}
