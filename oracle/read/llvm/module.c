// A module's symbols: declarations first, then globals, then definitions, so that whatever refers
// to a symbol with no semantics can say so.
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
  return (SymbolAttributes){.linkage = linkages[LLVMGetLinkage(symbol)],
                            .visibility = visibilities[LLVMGetVisibility(symbol)],
                            .unnamed_address =
                                LLVMGetUnnamedAddress(symbol) == LLVMGlobalUnnamedAddr,
                            .section = text_or_null(arena, LLVMGetSection(symbol))};
}

static void read_global(LlvmReader *reader, LLVMValueRef source) {
  Global *global = module_global(reader->module, llvm_value_name(source));
  global->symbol = read_symbol_attributes(reader->module->arena, source);
  global->is_constant = LLVMIsGlobalConstant(source);
  global->address_space = LLVMGetPointerAddressSpace(LLVMTypeOf(source));
  global->align = LLVMGetAlignment(source);
  global->type = read_llvm_type(reader, LLVMGlobalGetValueType(source));
  read_llvm_metadata(reader, source, (ValueAttributes){0});
  if (LLVMIsExternallyInitialized(source))
    refuse(reader, "externally_initialized");
  if (LLVMIsDeclaration(source))
    return;
  global->initialiser = read_llvm_constant(reader, LLVMGetInitializer(source));
  if (!global->initialiser)
    refuse(reader, "a constant expression in an initialiser");
}

// Returns NULL, or what has no semantics.
static const char *try_symbol(LlvmReader *reader, LLVMValueRef symbol, const Definition *written) {
  arena_reset(&reader->scratch);
  reader->ids = (Map){0};
  if (setjmp(reader->on_unsupported)) {
    remember(&reader->arena, &reader->refusals, symbol, reader->unsupported);
    return reader->unsupported;
  }
  if (LLVMIsAFunction(symbol)) {
    reader->function = module_function(reader->module, llvm_value_name(symbol));
    reader->function->symbol = read_symbol_attributes(reader->module->arena, symbol);
    read_llvm_function(reader, symbol, written);
  } else {
    read_global(reader, symbol);
  }
  return NULL;
}

// A symbol with no name gets its number as one, so that printed text can refer to it.
static const char *symbol_name(LlvmReader *reader, LLVMValueRef symbol, uint32_t *next_number) {
  if (!*llvm_value_name(symbol)) {
    const char *name = arena_format(&reader->arena, "%u", (*next_number)++);
    LLVMSetValueName2(symbol, name, strlen(name));
  }
  return llvm_value_name(symbol);
}

#define EACH_GLOBAL(global, module)                                                                \
  for (LLVMValueRef global = LLVMGetFirstGlobal(module); global;                                   \
       (global) = LLVMGetNextGlobal(global))
#define EACH_FUNCTION(function, module)                                                            \
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;                             \
       (function) = LLVMGetNextFunction(function))

// An intrinsic is an operation, and a declaration with no semantics lives on only as text.
static void declare_symbols(LlvmReader *reader) {
  Module *module = reader->module;
  uint32_t number = 0;
  EACH_GLOBAL(global, reader->source)
  module_add_global(module, symbol_name(reader, global, &number), type_void());
  EACH_FUNCTION(function, reader->source) {
    const char *name = symbol_name(reader, function, &number);
    if (is_operation_intrinsic(function))
      continue;
    module_add_function(module, name, &llvm_dialect);
    if (LLVMIsDeclaration(function) && try_symbol(reader, function, NULL))
      module->functions.count--;
  }
  if (reader->refusals.count)
    module_reindex(module);
}

static void read_symbols(LlvmReader *reader, const Scan *scan) {
  Module *module = reader->module;
  module->data_layout = text_or_null(module->arena, LLVMGetDataLayoutStr(reader->source));
  module->triple = text_or_null(module->arena, LLVMGetTarget(reader->source));
  declare_symbols(reader);
  EACH_GLOBAL(global, reader->source)
  module_global(module, llvm_value_name(global))->unsupported = try_symbol(reader, global, NULL);
  uint32_t defined = 0;
  EACH_FUNCTION(function, reader->source) {
    if (LLVMIsDeclaration(function))
      continue;
    const Definition *written =
        defined < scan->definitions.count ? &scan->definitions.items[defined++] : NULL;
    module_function(module, llvm_value_name(function))->unsupported =
        try_symbol(reader, function, written);
  }
  if (reader->refusals.count)
    keep_llvm_text(reader);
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
  return true;
}

// A context never gives memory back, so each file has its own. It owns the modules.
Module *read_llvm(Arena *arena, const char *bytes, size_t size, ReadError *error) {
  LlvmReader reader = {.context = LLVMContextCreate(), .module = module_new(arena, LANGUAGE_LLVM)};
  bool succeeded = read_in_context(&reader, bytes, size, error);
  LLVMContextDispose(reader.context);
  arena_free(&reader.scratch);
  arena_free(&reader.arena);
  return succeeded ? reader.module : NULL;
}
