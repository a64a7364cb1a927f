// The text of what has no semantics, cut from LLVM's print of the whole module so that the numbers
// of attribute groups and metadata agree. That print has each global and declaration on one line,
// in the module's order, and ends each definition with a line that starts with a brace.
#include "oracle/read/llvm/reader.h"

#include "oracle/support/text.h"

typedef struct {
  LlvmReader *reader;
  LLVMValueRef global, function; // the next of each
  FILE *prologue, *epilogue;
} Splitter;

static bool opens(const char *line, const char *word) {
  return strncmp(line, word, strlen(word)) == 0;
}

static void keep_global(Splitter *splitter, const char *text, size_t length) {
  Module *module = splitter->reader->module;
  Global *global = module_global(module, llvm_value_name(splitter->global));
  if (global->unsupported)
    global->verbatim = arena_text(module->arena, text, length);
  splitter->global = LLVMGetNextGlobal(splitter->global);
}

static void keep_function(Splitter *splitter, const char *text, size_t length) {
  Module *module = splitter->reader->module;
  Function *function = module_function(module, llvm_value_name(splitter->function));
  if (!function)
    fwrite(text, 1, length, splitter->prologue);
  else if (function->unsupported)
    function->verbatim = arena_text(module->arena, text, length);
  splitter->function = LLVMGetNextFunction(splitter->function);
}

// Returns the start of the next entity.
static const char *keep_entity(Splitter *splitter, const char *text) {
  const char *end = strchr(opens(text, "define ") ? strstr(text, "\n}") + 1 : text, '\n') + 1;
  size_t length = (size_t)(end - text);
  if (opens(text, "define ") || opens(text, "declare "))
    keep_function(splitter, text, length);
  else if (*text == '@' && splitter->global)
    keep_global(splitter, text, length);
  else if (*text == '!' || opens(text, "attributes "))
    fwrite(text, 1, length, splitter->epilogue);
  else if (strchr("%$@", *text) || opens(text, "module asm"))
    fwrite(text, 1, length, splitter->prologue);
  return end;
}

void keep_llvm_text(LlvmReader *reader) {
  Text prologue, epilogue;
  Splitter splitter = {reader, LLVMGetFirstGlobal(reader->source),
                       LLVMGetFirstFunction(reader->source), text_begin(&prologue),
                       text_begin(&epilogue)};
  char *text = LLVMPrintModuleToString(reader->source);
  for (const char *at = text; *at;)
    at = keep_entity(&splitter, at);
  LLVMDisposeMessage(text);
  reader->module->verbatim_prologue = text_finish(&prologue, reader->module->arena);
  reader->module->verbatim_epilogue = text_finish(&epilogue, reader->module->arena);
}
