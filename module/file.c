// SPDX-License-Identifier: GPL-2.0
/* The file operations: what the driver does for each system call but ioctl(). */
#include <linux/module.h>
#include <linux/poll.h>
#include <linux/sched/signal.h>
#include <linux/seq_file.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/uio.h>

#include "compat.h"
#include "device.h"
#include "file.h"
#include "trace.h"

#define MAX_WRITE	64

/* SEEK_END works to 58 disks. With 59, a read near the end would pass 2^63 and be refused. */
#define MAX_SEEK_LINES	BIT_ULL(58)

static int hanoi_open(struct inode *inode, struct file *file)
{
	struct hanoi_file *hf;
	int err;

	hf = kmalloc(sizeof(*hf), HANOI_GFP);
	if (!hf)
		return -ENOMEM;

	err = hanoi_stream_init(&hf->stream);
	if (err) {
		kfree(hf);
		return err;
	}
	mutex_init(&hf->lock);
	mutex_init(&hf->settings_lock);
	hanoi_device_copy_to(&hf->stream);

	file->private_data = hf;
	/* Refuse pwrite(): a write is a command, and an offset means nothing to it. */
	file->f_mode &= ~FMODE_PWRITE;
	/* Tell the kernel that read and write obey IOCB_NOWAIT. */
	file->f_mode |= FMODE_NOWAIT;
	/* Have it hold f_pos_lock around read(), write() and lseek(), if the file is shared. */
	file->f_mode |= FMODE_ATOMIC_POS;
	return 0;
}

static int hanoi_release(struct inode *inode, struct file *file)
{
	struct hanoi_file *hf = file->private_data;

	hanoi_stream_destroy(&hf->stream);
	mutex_destroy(&hf->settings_lock);
	mutex_destroy(&hf->lock);
	kfree(hf);
	return 0;
}

/**
 * hanoi_file_lock() - take the lock of an open file
 * @hf: the open file
 * @nowait: whether to give up at once if another call has the lock
 *
 * Return: 0 with the lock held; -EAGAIN because of @nowait; or -ERESTARTSYS if a
 * signal came, which the kernel turns into EINTR or into a new try.
 */
int hanoi_file_lock(struct hanoi_file *hf, bool nowait)
{
	if (nowait)
		return mutex_trylock(&hf->lock) ? 0 : -EAGAIN;
	return mutex_lock_interruptible(&hf->lock) ? -ERESTARTSYS : 0;
}

static ssize_t copy_text(struct hanoi_stream *stream, loff_t *pos,
			 struct iov_iter *to, bool nowait)
{
	ssize_t total = 0;

	while (iov_iter_count(to)) {
		const char *text;
		size_t len, copied;

		len = hanoi_stream_text(stream, *pos, &text);
		if (!len)
			break;

		len = min(len, iov_iter_count(to));
		copied = copy_to_iter(text, len, to);
		*pos += copied;
		total += copied;
		/* A short copy means a bad buffer. Report any bytes that the user has. */
		if (copied < len)
			return total ?: -EFAULT;

		/* One read can be gigabytes long, so let signals and other tasks in. */
		if (signal_pending(current))
			break;
		if (!nowait)
			cond_resched();
		else if (need_resched())
			break;
	}
	return total;
}

static ssize_t hanoi_read_iter(struct kiocb *iocb, struct iov_iter *to)
{
	struct hanoi_file *hf = iocb->ki_filp->private_data;
	bool nowait = iocb->ki_flags & IOCB_NOWAIT;
	size_t size = iov_iter_count(to);
	loff_t offset = iocb->ki_pos;
	ssize_t ret;

	ret = hanoi_file_lock(hf, nowait);
	if (ret)
		return ret;
	ret = copy_text(&hf->stream, &iocb->ki_pos, to, nowait);
	mutex_unlock(&hf->lock);

	trace_hanoi_read(offset, size, ret);
	return ret;
}

static loff_t hanoi_llseek(struct file *file, loff_t offset, int whence)
{
	struct hanoi_file *hf = file->private_data;
	loff_t end = OFFSET_MAX;
	u64 lines;

	if (hanoi_file_lock(hf, false))
		return -ERESTARTSYS;
	lines = hanoi_stream_lines(&hf->stream);
	mutex_unlock(&hf->lock);

	if (lines <= MAX_SEEK_LINES) {
		end = lines * HANOI_LINE_SIZE;
	} else if (whence == SEEK_END || whence == SEEK_HOLE) {
		if (file->f_mode & FMODE_READ)
			return -EOVERFLOW;
		/* fopen(..., "a") seeks to the end and must not fail. For a writer, 0 will do. */
		end = 0;
	}
	return generic_file_llseek_size(file, offset, whence, OFFSET_MAX, end);
}

/**
 * hanoi_file_set_plan() - give a file a new plan, and rewind it
 * @file: the open file, whose lock the caller holds
 * @plan: the plan; the caller keeps its own reference
 *
 * If @file is open for writing, the device gets the plan too.
 */
void hanoi_file_set_plan(struct file *file, struct hanoi_plan *plan)
{
	struct hanoi_file *hf = file->private_data;

	lockdep_assert_held(&hf->lock);

	mutex_lock(&hf->settings_lock);
	hanoi_stream_set_plan(&hf->stream, plan);
	file->f_pos = 0;
	mutex_unlock(&hf->settings_lock);

	if (file->f_mode & FMODE_WRITE)
		hanoi_device_set_plan(plan);
	trace_hanoi_puzzle(plan);
}

/**
 * hanoi_file_set_puzzle() - solve a puzzle, and give a file the plan
 * @file: the open file; the caller must not hold its lock, and an ioctl holds its f_pos_lock
 * @puzzle: any bytes, perhaps from a user
 * @nowait: as for hanoi_file_lock()
 *
 * Return: 0; or, with nothing changed, the error of hanoi_plan_new() or of
 * hanoi_file_lock().
 */
int hanoi_file_set_puzzle(struct file *file, const struct hanoi_puzzle *puzzle,
			  bool nowait)
{
	struct hanoi_file *hf = file->private_data;
	struct hanoi_plan *plan;
	int err;

	plan = hanoi_plan_new(puzzle);
	if (IS_ERR(plan))
		return PTR_ERR(plan);

	err = hanoi_file_lock(hf, nowait);
	if (!err) {
		hanoi_file_set_plan(file, plan);
		mutex_unlock(&hf->lock);
	}
	hanoi_plan_put(plan);
	return err;
}

static ssize_t hanoi_write_iter(struct kiocb *iocb, struct iov_iter *from)
{
	size_t len = iov_iter_count(from);
	char buf[MAX_WRITE + 1], *value;
	struct hanoi_puzzle puzzle;
	int disks, err;

	if (len > MAX_WRITE)
		return -EINVAL;
	if (!copy_from_iter_full(buf, len, from))
		return -EFAULT;
	buf[len] = '\0';

	/* Some echo commands write the newline on its own. */
	value = strim(buf);
	if (!*value)
		return len;

	err = kstrtoint(value, 10, &disks);
	if (!err)
		err = hanoi_puzzle_classic(&puzzle, disks);
	if (!err)
		err = hanoi_file_set_puzzle(iocb->ki_filp, &puzzle,
					    iocb->ki_flags & IOCB_NOWAIT);
	if (err) {
		/* Give the bytes back: a write that fails has used none of them. */
		iov_iter_revert(from, len);
		return err;
	}

	/* When we return, the kernel copies ki_pos over the file's position. */
	iocb->ki_pos = 0;
	return len;
}

/* The device is always ready. But epoll refuses a file that has no poll method. */
static __poll_t hanoi_poll(struct file *file, poll_table *table)
{
	return EPOLLIN | EPOLLRDNORM | EPOLLOUT | EPOLLWRNORM;
}

/* The driver's lines of /proc/PID/fdinfo/FD. */
static void hanoi_show_fdinfo(struct seq_file *m, struct file *file)
{
	struct hanoi_file *hf = file->private_data;
	const struct hanoi_stream *stream = &hf->stream;

	mutex_lock(&hf->settings_lock);
	seq_printf(m, "disks:\t%u\n", hanoi_board_disks(&stream->plan->puzzle.start));
	seq_printf(m, "goal:\t%u\n", stream->plan->puzzle.goal);
	seq_printf(m, "numbering:\t%u\n", stream->numbering);
	seq_printf(m, "skip:\t%llu\n", stream->skip);
	seq_printf(m, "moves:\t%llu\n", stream->plan->moves);
	mutex_unlock(&hf->settings_lock);
}

const struct file_operations hanoi_fops = {
	.owner		= THIS_MODULE,
	.open		= hanoi_open,
	.release	= hanoi_release,
	.read_iter	= hanoi_read_iter,
	.write_iter	= hanoi_write_iter,
	.splice_read	= copy_splice_read,
	.splice_write	= iter_file_splice_write,
	.llseek		= hanoi_llseek,
	.poll		= hanoi_poll,
	.show_fdinfo	= hanoi_show_fdinfo,
	.unlocked_ioctl	= hanoi_ioctl,
	.compat_ioctl	= compat_ptr_ioctl,
};
