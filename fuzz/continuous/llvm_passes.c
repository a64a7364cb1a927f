// Runs a pipeline of LLVM's passes as `opt -passes=` does.
#include "fuzz/continuous/compiler.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Transforms/PassBuilder.h>

static const char *kept(Arena *arena, char *message, void (*dispose)(char *)) {
  const char *copy = arena_string(arena, message);
  dispose(message);
  return copy;
}

static Outcome run_on(Arena *arena, LLVMModuleRef module, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(module, passes, NULL, options);
  LLVMDisposePassBuilderOptions(options);
  if (error)
    return (Outcome){OUTCOME_REFUSED,
                     .reason = kept(arena, LLVMGetErrorMessage(error), LLVMDisposeErrorMessage)};
  return (Outcome){.text = kept(arena, LLVMPrintModuleToString(module), LLVMDisposeMessage)};
}

// A context never gives memory back, so each run has its own. It owns the module.
Outcome run_llvm_passes(Arena *arena, const char *passes, const char *text) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "", true);
  LLVMModuleRef module = NULL;
  char *message = NULL;
  Outcome outcome =
      LLVMParseIRInContext2(context, buffer, &module, &message)
          ? (Outcome){OUTCOME_REFUSED, .reason = kept(arena, message, LLVMDisposeMessage)}
          : run_on(arena, module, passes);
  LLVMDisposeMemoryBuffer(buffer);
  LLVMContextDispose(context);
  return outcome;
}
