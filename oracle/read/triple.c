#include "oracle/read/triple.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

const char *layout_of_triple(Arena *arena, const char *triple) {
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
  char *message = LLVMCopyStringRepOfTargetData(data);
  const char *layout = arena_string(arena, message);
  LLVMDisposeMessage(message);
  LLVMDisposeTargetData(data);
  LLVMDisposeTargetMachine(machine);
  return layout;
}
