// SPDX-License-Identifier: GPL-2.0
/* What a user can make the kernel spend. */
/* Tags: long */
#include <sys/klog.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "common.h"
#include "kselftest_harness.h"

#define KIB	1024LL
#define MIB	(KIB * KIB)
#define CGROUPS	"/sys/fs/cgroup"
#define CGROUP	CGROUPS "/hanoi"

#define SYSLOG_ACTION_SIZE_UNREAD 9

static void join_cgroup(const char *limit)
{
	mount("cgroup2", CGROUPS, "cgroup2", 0, NULL);
	write_file(CGROUPS "/cgroup.subtree_control", "+memory");
	rmdir(CGROUP);
	mkdir(CGROUP, 0755);
	write_file(CGROUP "/memory.max", limit);
	write_file(CGROUP "/cgroup.procs", "0");
}

static long long charged(void)
{
	return strtoll(read_file(CGROUP "/memory.current"), NULL, 10);
}

static long long free_memory(void)
{
	return (long long)sysconf(_SC_AVPHYS_PAGES) * PAGE;
}

TEST(ten_thousand_files_cost_only_their_cgroup)
{
	struct rlimit files = { 20000, 20000 };
	long long free_before = free_memory(), opened = 0, cost;
	struct state want = classic(64);
	int procs;

	close(open_classic(64, O_RDONLY));
	ASSERT_RESULT(0, setrlimit(RLIMIT_NOFILE, &files));
	join_cgroup("520M");
	procs = open(CGROUPS "/cgroup.procs", O_WRONLY);
	while (open(DEVICE, O_RDONLY) >= 0)
		opened++;
	ASSERT_EQ(ENOMEM, errno);

	/* Outside the full cgroup, all is as before. */
	ASSERT_RESULT(1, write_text(procs, "0"));
	ASSERT_SAME(compare_device(&want));
	cost = charged();
	ASSERT_LE(10000, opened);
	ASSERT_GE(128 * KIB, cost / opened);
	/* The margin is for the debugging tools' own records. */
	ASSERT_GE(cost + cost / 5, free_before - free_memory());
}

TEST(a_plan_is_charged_once_to_its_maker)
{
	struct hanoi_puzzle puzzle = puzzle_of_most_transfers();
	long long before, each;
	int fds[64];

	join_cgroup("max");
	for (int i = 0; i < 64; i++)
		fds[i] = open_classic(1, O_RDWR);
	before = charged();
	for (int i = 0; i < 64; i++)
		ASSERT_RESULT(0, ioctl(fds[i], HANOI_IOC_SET_PUZZLE, &puzzle));
	each = (charged() - before) / 64;
	ASSERT_TRUE(each >= 2049LL * 16 && each <= 128 * KIB)
		TH_LOG("each plan cost %lld bytes", each);

	/* Later opens share the device's plan, and so cost less than one. */
	before = charged();
	for (int i = 0; i < 64; i++)
		ASSERT_LE(0, open(DEVICE, O_RDONLY));
	ASSERT_GT(64 * KIB, (charged() - before) / 64);
}

TEST(memory_is_flat_over_ten_gibibytes)
{
	struct hanoi_puzzle puzzle = puzzle_of_most_transfers();
	char *text = before_bad_page(128 * KIB);
	long long charged_before, free_before;
	int fd;

	join_cgroup("max");
	fd = open_classic(1, O_RDONLY);
	ASSERT_RESULT(0, ioctl(fd, HANOI_IOC_SET_PUZZLE, &puzzle));
	charged_before = charged();
	free_before = free_memory();
	for (long long done = 0; done < 10 * KIB * MIB; done += 128 * KIB)
		ASSERT_RESULT(128 * KIB, read(fd, text, 128 * KIB));
	/* Counters move in batches; 32 bytes kept for each read would exceed both. */
	ASSERT_GT(MIB, charged() - charged_before);
	ASSERT_GT(2 * MIB, free_before - free_memory());
}

TEST(a_user_cannot_reach_the_log)
{
	struct hanoi_puzzle too_long = puzzle_too_long();
	int before = klogctl(SYSLOG_ACTION_SIZE_UNREAD, NULL, 0);
	pid_t child = fork();

	if (!child) {
		char junk[sizeof(too_long)];
		__u64 random = seed();

		if (setuid(NOBODY))
			_exit(1);
		for (int i = 0; i < 300; i++) {
			int fd = open_classic(1 + i % 64, O_RDWR);

			memset(junk, (int)random_below(&random, 256), sizeof(junk));
			for (int j = 0; j < REQUESTS; j++)
				ioctl(fd, requests[j], i % 3 ? junk : NULL);
			ioctl(fd, TCGETS, junk);
			ioctl(fd, HANOI_IOC_SET_PUZZLE, &too_long);
			lseek(fd, -1, i % 6);
			if (write_text(fd, "x") >= 0 || write_text(fd, "99") >= 0 || close(fd))
				_exit(2);
		}
		_exit(0);
	}
	ASSERT_LE(0, before);
	ASSERT_EQ(0, wait_for(child));
	ASSERT_EQ(before, klogctl(SYSLOG_ACTION_SIZE_UNREAD, NULL, 0));
}

TEST_HARNESS_MAIN
