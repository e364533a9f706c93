// SPDX-License-Identifier: GPL-2.0
/* mmap(): the moves as memory. */
#include <linux/mm.h>
#include <linux/slab.h>

#include "file.h"

/* What one mmap() shows. Each area that comes of it, by fork() or a split, has a reference. */
struct hanoi_mapping {
	struct kref ref;
	struct mutex lock;	/* guards @stream */
	struct hanoi_stream stream;
};

static void mapping_free(struct kref *ref)
{
	struct hanoi_mapping *mapping = container_of(ref, struct hanoi_mapping, ref);

	hanoi_stream_destroy(&mapping->stream);
	kfree(mapping);
}

static void mapping_open(struct vm_area_struct *vma)
{
	struct hanoi_mapping *mapping = vma->vm_private_data;

	kref_get(&mapping->ref);
}

static void mapping_close(struct vm_area_struct *vma)
{
	struct hanoi_mapping *mapping = vma->vm_private_data;

	kref_put(&mapping->ref, mapping_free);
}

static size_t fill_page(struct hanoi_stream *stream, u64 offset, char *page)
{
	size_t done = 0, len;
	const char *text;

	while (done < PAGE_SIZE && (len = hanoi_stream_text(stream, offset + done, &text))) {
		len = min(len, PAGE_SIZE - done);
		memcpy(page + done, text, len);
		done += len;
	}
	return done;
}

static vm_fault_t mapping_fault(struct vm_fault *vmf)
{
	struct hanoi_mapping *mapping = vmf->vma->vm_private_data;
	struct page *page = alloc_page(HANOI_GFP | __GFP_ZERO);
	size_t filled;

	if (!page)
		return VM_FAULT_OOM;
	mutex_lock(&mapping->lock);
	filled = fill_page(&mapping->stream, (u64)vmf->pgoff << PAGE_SHIFT, page_address(page));
	mutex_unlock(&mapping->lock);
	if (!filled) {
		put_page(page);
		return VM_FAULT_SIGBUS;
	}
	/* Our reference passes to the page table, and munmap() drops it. */
	vmf->page = page;
	return 0;
}

static const struct vm_operations_struct mapping_operations = {
	.open	= mapping_open,
	.close	= mapping_close,
	.fault	= mapping_fault,
};

int hanoi_mmap(struct file *file, struct vm_area_struct *vma)
{
	struct hanoi_file *hf = file->private_data;
	struct hanoi_mapping *mapping;

	if (vma->vm_flags & VM_WRITE)
		return -EACCES;

	mapping = kmalloc(sizeof(*mapping), HANOI_GFP);
	if (!mapping || hanoi_stream_init(&mapping->stream)) {
		kfree(mapping);
		return -ENOMEM;
	}
	kref_init(&mapping->ref);
	mutex_init(&mapping->lock);

	/* Not hf->lock: a read holds that and may then need mmap_lock, which we hold. */
	mutex_lock(&hf->settings_lock);
	hanoi_stream_set_plan(&mapping->stream, hf->stream.plan);
	hanoi_stream_set_numbering(&mapping->stream, hf->stream.numbering);
	mapping->stream.skip = hf->stream.skip;
	mutex_unlock(&hf->settings_lock);

	vm_flags_clear(vma, VM_MAYWRITE);
	/* Or the kernel would join this area to a neighbour, which has a stream of its own. */
	vm_flags_set(vma, VM_DONTEXPAND);
	vma->vm_private_data = mapping;
	vma->vm_ops = &mapping_operations;
	return 0;
}
