// The pool of workers, and shell commands.
#include "oracle/process/command.h"
#include "oracle/process/pool.h"
#include "oracle/support/list.h"
#include "oracle/support/text.h"
#include "tests/support/shell.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static const CommandLimits generous = {60, 1000};

static void log_message(void *log, uint32_t task, Message message) {
  fprintf(log, "%u:%s ", task, message.bytes);
}

static void log_loss(void *log, uint32_t task, Loss loss) {
  fprintf(log, "%u:(%s) ", task, loss.phrase);
}

static const char *pool_log(Pool pool) {
  Text text;
  pool.context = text_begin(&text);
  pool.receive = log_message;
  pool.lose = log_loss;
  pool_run(&pool);
  return text_finish(&text, test_arena);
}

static void finish_in_reverse(void *context, Arena *arena, uint32_t task) {
  (void)context, (void)arena;
  pool_send(0, "a", 1);
  usleep((3 - task) * 20000);
  pool_send(0, "b", 1);
}

TEST(messages_come_in_the_order_of_tasks) {
  for (uint32_t jobs = 1; jobs <= 4; jobs += 3)
    assert_string_equal(pool_log((Pool){3, jobs, .work = finish_in_reverse}),
                        "0:a 0:b 1:a 1:b 2:a 2:b ");
}

static void misbehave(void *context, Arena *arena, uint32_t task) {
  (void)context;
  if (task == 0)
    raise(SIGKILL);
  if (task == 1)
    _exit(7);
  if (task == 2)
    arena_alloc(arena, 80 << 20);
  if (task == 2 || task == 3)
    pause();
  pool_send(0, "fine", 4);
}

TEST(a_task_that_dies_or_overruns_is_lost_alone) {
  assert_string_equal(pool_log((Pool){5, 2, .seconds = 2, .megabytes = 40, .work = misbehave}),
                      "0:(died of SIGKILL) 1:(exited with status 7) 2:(ran out of memory) "
                      "3:(ran out of time) 4:fine ");
}

TEST(a_command_may_leave_its_input_unread_or_fill_both_streams) {
  size_t size = 1 << 20;
  char *input = memset(arena_alloc(test_arena, size), 'x', size);
  Execution ignored = command_execute(test_arena, "exit 3", input, size, generous);
  assert_int_equal(ignored.ending, ENDING_EXIT);
  assert_int_equal(ignored.code, 3);
  Execution doubled =
      command_execute(test_arena, "tee /dev/stderr; echo end >&2", input, size, generous);
  assert_int_equal(doubled.output_size, size);
  assert_contains(doubled.errors, "xend\n");
}

TEST(a_command_that_hangs_may_say_where) {
  CommandLimits brief = generous;
  brief.seconds = 1;
  Execution hang = command_execute(test_arena, "trap 'echo at f3 >&2; exit' ABRT; sleep 600 & wait",
                                   "", 0, brief);
  assert_int_equal(hang.ending, ENDING_TIME);
  assert_contains(hang.errors, "at f3");
}

TEST(quoted_text_reaches_a_command_unchanged) {
  const char *text = "it's $(false) `false` \"\\\n*";
  const char *command = arena_format(test_arena, "printf %%s %s", shell_quoted(test_arena, text));
  assert_string_equal(command_execute(test_arena, command, "", 0, generous).output, text);
}

// The command holds a named pipe open, in a process that its shell does not wait for.
static void leave_a_grandchild(void *then) {
  const char *command = arena_format(test_arena, "exec 3>$SCRATCH/held; sleep 600 & echo >&3; %s",
                                     (const char *)then);
  command_execute(test_arena, command, "", 0, generous);
}

static ssize_t read_within_a_minute(int descriptor) {
  assert_int_equal(poll(&(struct pollfd){descriptor, POLLIN}, 1, 60000), 1);
  char byte;
  return read(descriptor, &byte, 1);
}

TEST(nothing_outlives_a_command_or_its_killed_caller) {
  const char *path = scratch_path("held");
  assert_int_equal(mkfifo(path, 0600), 0);
  for (int killed = 0; killed < 2; killed++) {
    int held = open(path, O_RDONLY | O_NONBLOCK);
    Worker worker;
    worker_start(&worker, leave_a_grandchild, killed ? "wait" : "exit");
    assert_int_equal(read_within_a_minute(held), 1);
    if (killed)
      worker_kill(&worker, LOSS_STOPPED);
    assert_int_equal(read_within_a_minute(held), 0);
    worker_finish(&worker, test_arena);
    close(held);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(messages_come_in_the_order_of_tasks),
      cmocka_unit_test(a_task_that_dies_or_overruns_is_lost_alone),
      cmocka_unit_test(a_command_may_leave_its_input_unread_or_fill_both_streams),
      cmocka_unit_test(a_command_that_hangs_may_say_where),
      cmocka_unit_test(quoted_text_reaches_a_command_unchanged),
      cmocka_unit_test(nothing_outlives_a_command_or_its_killed_caller),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
