// Runs LLVM's parser and verifier, and turns their complaints into a ReadError.
#include "oracle/read/llvm/reader.h"

#include <ctype.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>
#include <stdlib.h>

static bool starts_with(const char *bytes, size_t size, const char *start) {
  return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

bool is_bitcode(const char *bytes, size_t size) {
  return starts_with(bytes, size, "BC\xC0\xDE") || starts_with(bytes, size, "\xDE\xC0\x17\x0B");
}

const char *linked_llvm_version(void) {
  static char version[40];
  unsigned major, minor, patch;
  LLVMGetVersion(&major, &minor, &patch);
  snprintf(version, sizeof version, "%u.%u.%u", major, minor, patch);
  return version;
}

static bool is_prepared;

// Left to itself, the parser verifies a module that has debug information and exits if it fails.
void prepare_llvm_parser(void) {
  LLVMParseCommandLineOptions(2, (const char *[]){"foldcheck", "-disable-auto-upgrade-debug-info"},
                              NULL);
  is_prepared = true;
}

static void ignore_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context) {
  (void)diagnostic;
  (void)context;
}

// Returns NULL, or LLVM's complaint.
static const char *parse(LlvmReader *reader, const char *bytes, size_t size) {
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes, size, "input");
  char *message = NULL;
  bool failed = LLVMParseIRInContext2(reader->context, buffer, &reader->source, &message);
  LLVMDisposeMemoryBuffer(buffer);
  return failed ? take_message(&reader->arena, message) : NULL;
}

// A complaint is "input:LINE:COLUMN: error: MESSAGE" and then the line, or has no position.
// Returns where in the line it points, or "".
static const char *locate(Arena *arena, const char *complaint, ReadError *error) {
  const char *message = strstr(complaint, "error: ");
  message = message ? message + strlen("error: ") : complaint;
  const char *end = strchrnul(message, '\n');
  *error = (ReadError){READ_SYNTAX, .message = arena_text(arena, message, (size_t)(end - message))};
  const char *position = strchr(complaint, ':');
  if (!position || !isdigit((unsigned char)position[1]))
    return "";
  char *rest;
  error->line = (uint32_t)strtoul(position + 1, &rest, 10);
  error->column = (uint32_t)strtoul(rest + 1, NULL, 10);
  return error->column && error->column < strlen(end) ? end + error->column : "";
}

// A flag or attribute that the parser has not heard of stops it at a plain word.
static bool may_be_newer(const ReadError *error, const char *word) {
  static const char *const complaints[] = {"expected type", "unterminated attribute group",
                                           "expected '{' in function body", "expected value token"};
  for (uint32_t i = 0; i < COUNT_OF(complaints); i++)
    if (strcmp(error->message, complaints[i]) == 0)
      return islower((unsigned char)*word);
  return false;
}

static void explain(Arena *arena, const char *complaint, const char *bytes, size_t size,
                    ReadError *error) {
  const char *word = locate(arena, complaint, error);
  const char *producer = strstr(complaint, "Producer: 'LLVM");
  bool from_tool = starts_with(bytes, size, "; ModuleID");
  bool is_newer = producer ? strtol(producer + strlen("Producer: 'LLVM"), NULL, 10) >
                                 strtol(linked_llvm_version(), NULL, 10)
                           : from_tool && islower((unsigned char)*word) &&
                                 (strstr(error->message, "expected") || may_be_newer(error, word));
  if (strstr(error->message, "no longer supported")) {
    error->fault = READ_VERSION;
    error->message = arena_format(arena, "%s: this is IR of an LLVM older than the %s linked here",
                                  error->message, linked_llvm_version());
  } else if (is_newer || may_be_newer(error, word)) {
    error->fault = is_newer ? READ_VERSION : READ_SYNTAX;
    error->message = arena_format(
        arena, "%s; if this is IR of an LLVM newer than %s, name its library with --llvm",
        error->message, linked_llvm_version());
  } else if (is_bitcode(bytes, size)) {
    error->message = arena_format(arena, "LLVM %s cannot read this bitcode: %s",
                                  linked_llvm_version(), error->message);
  }
}

// Returns NULL for a target that this LLVM lacks.
static const char *layout_of_target(Arena *arena, const char *triple) {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMTargetRef target;
  if (LLVMGetTargetFromTriple(triple, &target, NULL))
    return NULL;
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      target, triple, "", "", LLVMCodeGenLevelNone, LLVMRelocDefault, LLVMCodeModelDefault);
  if (!machine)
    return NULL;
  LLVMTargetDataRef data = LLVMCreateTargetDataLayout(machine);
  const char *layout = take_message(arena, LLVMCopyStringRepOfTargetData(data));
  LLVMDisposeTargetData(data);
  LLVMDisposeTargetMachine(machine);
  return layout;
}

// `opt` gives text with a triple and no data layout that of the target. Alignments that are left
// out depend on it, so the text is parsed again.
static const char *imply_layout(LlvmReader *reader, const char *bytes, size_t size) {
  const char *triple = LLVMGetTarget(reader->source);
  if (!*triple || *LLVMGetDataLayoutStr(reader->source) || is_bitcode(bytes, size))
    return NULL;
  const char *layout = layout_of_target(&reader->arena, triple);
  if (!layout)
    return NULL;
  LLVMDisposeModule(reader->source);
  const char *text =
      arena_format(&reader->arena, "target datalayout = \"%s\" %.*s", layout, (int)size, bytes);
  return parse(reader, text, strlen(text));
}

// Returns 0 if no function is to blame, or there is no text.
static uint32_t line_of_broken_function(LLVMModuleRef module, const char *text, const Scan *scan) {
  LLVMValueRef function = LLVMGetFirstFunction(module);
  for (uint32_t defined = 0; function && defined < scan->definitions.count;
       function = LLVMGetNextFunction(function)) {
    if (LLVMIsDeclaration(function))
      continue;
    size_t offset = scan->definitions.items[defined++].offset;
    if (!LLVMVerifyFunction(function, LLVMReturnStatusAction))
      continue;
    uint32_t line = 1;
    for (size_t i = 0; i < offset; i++)
      line += text[i] == '\n';
    return line;
  }
  return 0;
}

// Each complaint starts with a capital letter, and the lines that it quotes do not.
static char *first_complaint(char *complaints) {
  char *end = strchrnul(complaints, '\n');
  while (*end && end[1] && !isupper((unsigned char)end[1]))
    end = strchrnul(end + 1, '\n');
  *end = 0;
  return complaints;
}

static bool verify(LlvmReader *reader, const char *text, const Scan *scan, ReadError *error) {
  char *message = NULL;
  LLVMStripModuleDebugInfo(reader->source);
  if (!LLVMVerifyModule(reader->source, LLVMReturnStatusAction, &message)) {
    LLVMDisposeMessage(message);
    return true;
  }
  uint32_t line = line_of_broken_function(reader->source, text, scan);
  *error = (ReadError){READ_INVALID, line, line != 0,
                       first_complaint(take_message(reader->module->arena, message))};
  return false;
}

const char *parse_unverified(LlvmReader *reader, const char *bytes, size_t size) {
  if (!is_prepared)
    prepare_llvm_parser();
  LLVMContextSetDiagnosticHandler(reader->context, ignore_diagnostic, NULL);
  const char *complaint = parse(reader, bytes, size);
  return complaint ? complaint : imply_layout(reader, bytes, size);
}

bool parse_llvm(LlvmReader *reader, const char *bytes, size_t size, const Scan *scan,
                ReadError *error) {
  const char *complaint = parse_unverified(reader, bytes, size);
  if (complaint)
    explain(reader->module->arena, complaint, bytes, size, error);
  return !complaint && verify(reader, bytes, scan, error);
}
