// The spelling of things that the C API only numbers. Printing a part of a module takes as long as
// the module is, so these print something apart from it, or print once.
#include "oracle/read/llvm/reader.h"

#include <llvm-c/DebugInfo.h>

void refuse(LlvmReader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  reader->unsupported = arena_vformat(reader->module->arena, format, arguments);
  va_end(arguments);
  longjmp(reader->on_unsupported, 1);
}

void refuse_past_limit(LlvmReader *reader, const char *what, int limit, const char *units) {
  if (reader->function)
    reader->function->is_past_limit = true;
  refuse(reader, "%s past the limit of %d %s", what, limit, units);
}

char *take_message(Arena *arena, char *message) {
  char *copy = arena_string(arena, message ? message : "");
  LLVMDisposeMessage(message);
  return copy;
}

const char *llvm_value_name(LLVMValueRef value) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  return length ? name : "";
}

// What stands in `declare HERE void @blank()`.
static char *decoration_of_blank(LlvmReader *reader) {
  char *text = take_message(&reader->arena, LLVMPrintValueToString(reader->blank));
  *strstr(text, " void @blank") = 0;
  return strstr(text, "declare ") + strlen("declare ");
}

const char *attribute_text(LlvmReader *reader, LLVMAttributeRef attribute) {
  const char *text = recall(&reader->known, attribute);
  if (text)
    return text;
  LLVMAddAttributeAtIndex(reader->blank, LLVMAttributeReturnIndex, attribute);
  text = decoration_of_blank(reader);
  LLVMRemoveEnumAttributeAtIndex(reader->blank, LLVMAttributeReturnIndex,
                                 LLVMGetEnumAttributeKind(attribute));
  remember(&reader->arena, &reader->known, attribute, text);
  return text;
}

const char *metadata_name(LlvmReader *reader, unsigned kind) {
  char *name = map_get(&reader->metadata_names, &kind, sizeof kind);
  if (name)
    return name;
  LLVMGlobalSetMetadata(reader->blank, kind, LLVMMDNodeInContext2(reader->context, NULL, 0));
  name = decoration_of_blank(reader) + strlen("!");
  *strchrnul(name, ' ') = 0;
  LLVMGlobalClearMetadata(reader->blank);
  map_put(&reader->arena, &reader->metadata_names, &kind, sizeof kind, name);
  return name;
}

// An instruction prints as `  KEYWORD ...`, `  %name = KEYWORD ...` or `  %"name" = KEYWORD ...`.
const char *instruction_keyword(LLVMValueRef instruction) {
  static Arena arena;
  static Map keywords;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  char *keyword = map_get(&keywords, &opcode, sizeof opcode);
  if (keyword)
    return keyword;
  keyword = take_message(&arena, LLVMPrintValueToString(instruction));
  keyword += strspn(keyword, " ");
  if (*keyword == '%')
    keyword = strchr(keyword[1] == '"' ? strchr(keyword + 2, '"') : keyword, '=') + strlen("= ");
  keyword[strcspn(keyword, " ,")] = 0;
  map_put(&arena, &keywords, &opcode, sizeof opcode, keyword);
  return keyword;
}

const char *sync_scope_name(LlvmReader *reader, LLVMValueRef atomic) {
  static const char opening[] = " syncscope(\"";
  unsigned id = LLVMGetAtomicSyncScopeID(atomic);
  if (id == LLVMGetSyncScopeID(reader->context, "", 0))
    return NULL;
  char *name = map_get(&reader->sync_scopes, &id, sizeof id);
  if (name)
    return name;
  char *text = take_message(reader->module->arena, LLVMPrintValueToString(atomic));
  for (char *at = text; (at = strstr(at, opening)); at++)
    name = at + strlen(opening);
  if (!name)
    refuse(reader, "a syncscope with no name");
  *strchrnul(name, '"') = 0;
  map_put(&reader->arena, &reader->sync_scopes, &id, sizeof id, name);
  return name;
}

const char *expression_heading(LlvmReader *reader, LLVMValueRef expression) {
  const char *type = take_message(&reader->scratch, LLVMPrintTypeToString(LLVMTypeOf(expression)));
  char *text = take_message(&reader->scratch, LLVMPrintValueToString(expression));
  text += strlen(type) + 1;
  *strchrnul(text, '(') = 0;
  return text;
}
