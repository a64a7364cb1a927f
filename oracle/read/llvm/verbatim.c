// The text of what has no semantics, cut from LLVM's print of the whole module so that the numbers
// of attribute groups and metadata agree. That print has each global and declaration on one line,
// in the module's order, and ends each definition with a line that starts with a brace.
#include "oracle/read/llvm/reader.h"

#include "oracle/support/text.h"

typedef struct {
  LlvmReader *reader;
  LLVMValueRef function; // the next
  uint32_t globals;      // how many have gone by, and then aliases
  FILE *prologue, *epilogue;
} Splitter;

static bool opens(const char *line, const char *word) {
  return strncmp(line, word, strlen(word)) == 0;
}

// It stands before any other name or string.
static bool says_dso_local(const char *words) {
  return memmem(words, strcspn(words, "@\"\n"), " dso_local ", strlen(" dso_local "));
}

static void keep_global(Splitter *splitter, const char *text, size_t length) {
  Module *module = splitter->reader->module;
  uint32_t index = splitter->globals++;
  Global *global = index < module->globals.count
                       ? module->globals.items[index]
                       : module->aliases.items[index - module->globals.count];
  global->symbol.dso_local = says_dso_local(strchr(text + 2, text[1] == '"' ? '"' : ' ') + 1);
  if (global->unsupported)
    global->verbatim = arena_text(module->arena, text, length);
}

static void keep_function(Splitter *splitter, const char *text, size_t length) {
  Module *module = splitter->reader->module;
  Function *function = module_function(module, llvm_value_name(splitter->function));
  if (!function)
    fwrite(text, 1, length, splitter->prologue);
  else if (function->unsupported)
    function->verbatim = arena_text(module->arena, text, length);
  if (function)
    function->symbol.dso_local = says_dso_local(text);
  splitter->function = LLVMGetNextFunction(splitter->function);
}

// Returns the start of the next entity.
static const char *keep_entity(Splitter *splitter, const char *text) {
  const char *end = strchr(opens(text, "define ") ? strstr(text, "\n}") + 1 : text, '\n') + 1;
  size_t length = (size_t)(end - text);
  if (opens(text, "define ") || opens(text, "declare "))
    keep_function(splitter, text, length);
  else if (*text == '@')
    keep_global(splitter, text, length);
  else if (*text == '!' || opens(text, "attributes "))
    fwrite(text, 1, length, splitter->epilogue);
  else if (*text == '%' || *text == '$')
    fwrite(text, 1, length, splitter->prologue);
  return end;
}

void read_llvm_text(LlvmReader *reader) {
  Text prologue, epilogue;
  Splitter splitter = {reader, LLVMGetFirstFunction(reader->source), 0, text_begin(&prologue),
                       text_begin(&epilogue)};
  char *text = LLVMPrintModuleToString(reader->source);
  for (const char *at = text; *at;)
    at = keep_entity(&splitter, at);
  LLVMDisposeMessage(text);
  Arena *arena = reader->has_verbatim ? reader->module->arena : &reader->arena;
  const char *before = text_finish(&prologue, arena), *after = text_finish(&epilogue, arena);
  if (reader->has_verbatim) {
    reader->module->verbatim_prologue = before;
    reader->module->verbatim_epilogue = after;
  }
}
