/*
 * usage: measure PROGRAM [ARGUMENT...]
 *
 * Runs a program with its output discarded, and prints its exit status, its CPU time in
 * microseconds and its peak memory in KiB. A child's peak starts from its parent's size, so the
 * parent cannot be Python.
 */
#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_NOT_RUN = 127 };

static long long microseconds(struct timeval time)
{
    return (long long)time.tv_sec * 1000000 + time.tv_usec;
}

static _Noreturn void become(char **command)
{
    const int sink = open("/dev/null", O_WRONLY);
    if (sink >= 0 && dup2(sink, STDOUT_FILENO) >= 0) {
        execvp(command[0], command);
    }
    perror(command[0]);
    _exit(STATUS_NOT_RUN);
}

int main(int count, char **arguments)
{
    if (count < 2) {
        fputs("usage: measure PROGRAM [ARGUMENT...]\n", stderr);
        return 2;
    }
    const pid_t child = fork();
    if (child == 0) {
        become(arguments + 1);
    }
    int status;
    struct rusage usage;
    if (child < 0 || waitpid(child, &status, 0) < 0 || getrusage(RUSAGE_CHILDREN, &usage) < 0) {
        perror("measure");
        return 1;
    }
    printf("%d %lld %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : -1,
           microseconds(usage.ru_utime) + microseconds(usage.ru_stime), usage.ru_maxrss);
    return 0;
}
