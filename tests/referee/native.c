#include "tests/referee/native.h"

#include <err.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static void insist(LLVMErrorRef error) {
  if (error)
    errx(2, "%s", LLVMGetErrorMessage(error));
}

static LLVMTargetMachineRef machine(LLVMCodeGenOptLevel level) {
  static LLVMTargetMachineRef machines[LLVMCodeGenLevelAggressive + 1];
  if (machines[level])
    return machines[level];
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMInitializeNativeAsmParser();
  char *triple = LLVMGetDefaultTargetTriple();
  char *error = NULL;
  LLVMTargetRef target = NULL;
  if (LLVMGetTargetFromTriple(triple, &target, &error))
    errx(2, "%s", error);
  machines[level] =
      LLVMCreateTargetMachine(target, triple, "", "", level, LLVMRelocPIC, LLVMCodeModelSmall);
  LLVMDisposeMessage(triple);
  return machines[level];
}

const char *native_target_lines(Arena *arena) {
  LLVMTargetDataRef data = LLVMCreateTargetDataLayout(machine(LLVMCodeGenLevelNone));
  char *layout = LLVMCopyStringRepOfTargetData(data);
  char *triple = LLVMGetDefaultTargetTriple();
  const char *lines =
      arena_format(arena, "target datalayout = \"%s\"\ntarget triple = \"%s\"", layout, triple);
  LLVMDisposeMessage(triple);
  LLVMDisposeMessage(layout);
  LLVMDisposeTargetData(data);
  return lines;
}

LLVMModuleRef native_parse(const char *text) {
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "", true);
  LLVMModuleRef module = NULL;
  char *error = NULL;
  if (LLVMParseIRInContext2(LLVMContextCreate(), buffer, &module, &error) ||
      LLVMVerifyModule(module, LLVMReturnStatusAction, &error))
    errx(2, "not valid IR: %s", error);
  LLVMDisposeMessage(error);
  LLVMDisposeMemoryBuffer(buffer);
  return module;
}

void native_discard(LLVMModuleRef module) { LLVMContextDispose(LLVMGetModuleContext(module)); }

void native_write(LLVMModuleRef module, const char *path) {
  char *error = NULL;
  if (LLVMPrintModuleToFile(module, path, &error))
    errx(2, "%s: %s", path, error);
}

void native_optimise(LLVMModuleRef module, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  insist(LLVMRunPasses(module, passes, machine(LLVMCodeGenLevelDefault), options));
  LLVMDisposePassBuilderOptions(options);
}

void native_optimise_function(LLVMValueRef function, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  insist(LLVMRunPassesOnFunction(function, passes, machine(LLVMCodeGenLevelDefault), options));
  LLVMDisposePassBuilderOptions(options);
}

static void overwrite_ended_objects(LLVMModuleRef module) {
  LLVMValueRef end = LLVMGetNamedFunction(module, "llvm.lifetime.end.p0");
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  for (LLVMUseRef use = end ? LLVMGetFirstUse(end) : NULL; use; use = LLVMGetNextUse(use)) {
    LLVMValueRef object = LLVMGetOperand(LLVMGetUser(use), 0);
    if (!LLVMIsAAllocaInst(object))
      continue;
    uint64_t size =
        LLVMABISizeOfType(LLVMGetModuleDataLayout(module), LLVMGetAllocatedType(object));
    LLVMPositionBuilderBefore(builder, LLVMGetUser(use));
    LLVMBuildMemSet(builder, object, LLVMConstInt(LLVMInt8TypeInContext(context), 0xdd, false),
                    LLVMConstInt(LLVMInt64TypeInContext(context), size, false), 1);
  }
  LLVMDisposeBuilder(builder);
}

LLVMOrcLLJITRef native_load(LLVMModuleRef module, Symbols symbols) {
  overwrite_ended_objects(module);
  char *error = NULL;
  LLVMMemoryBufferRef object = NULL;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine(LLVMCodeGenLevelNone), module, LLVMObjectFile,
                                          &error, &object))
    errx(2, "%s", error);
  LLVMOrcLLJITRef code = NULL;
  insist(LLVMOrcCreateLLJIT(&code, NULL));
  LLVMOrcJITDylibRef library = LLVMOrcLLJITGetMainJITDylib(code);
  LIST_EACH (symbol, symbols) {
    LLVMOrcCSymbolMapPair pair = {LLVMOrcLLJITMangleAndIntern(code, symbol->name),
                                  {symbol->address, {LLVMJITSymbolGenericFlagsExported}}};
    insist(LLVMOrcJITDylibDefine(library, LLVMOrcAbsoluteSymbols(&pair, 1)));
  }
  insist(LLVMOrcLLJITAddObjectFile(code, library, object));
  return code;
}

void *native_address(LLVMOrcLLJITRef code, const char *name) {
  LLVMOrcExecutorAddress address = 0;
  insist(LLVMOrcLLJITLookup(code, &address, name));
  return (void *)address; // NOLINT(performance-no-int-to-ptr): ORC gives addresses as integers
}

void native_unload(LLVMOrcLLJITRef code) { insist(LLVMOrcDisposeLLJIT(code)); }

void *shared_memory(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    err(2, "mmap");
  return memory;
}

void run_apart(uint32_t count, void (*job)(void *context, uint32_t index), void *context,
               uint32_t milliseconds) {
  const struct itimerval limit = {.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000L}};
  volatile uint32_t *current = shared_memory(sizeof *current);
  fflush(NULL);
  while (*current < count) {
    pid_t child = fork();
    if (child < 0)
      err(2, "fork");
    if (child == 0) {
      setrlimit(RLIMIT_CORE, &(struct rlimit){0});
      for (; *current < count; ++*current) {
        setitimer(ITIMER_VIRTUAL, &limit, NULL);
        job(context, *current);
      }
      _exit(0);
    }
    waitpid(child, NULL, 0);
    ++*current;
  }
  munmap((void *)current, sizeof *current);
}
