"""Choosing and starting a device, and telling afterwards which one was used. Worker only."""

import torch


def start(name: str) -> str:
    """Bring the device up with one small BatchNorm step, and return its name."""
    kind = torch.device(name).type
    if kind == "meta" or not torch.get_device_module(kind).is_available():
        raise RuntimeError(f"torch {torch.__version__} finds no {kind} device")
    # TF32 keeps 10 bits of a product, too few to compare one layer with another.
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    x = torch.rand(2, 1, 2, 2, device=name)
    bn = torch.nn.BatchNorm2d(1, device=name)
    if kind != "cpu":
        # This loads cuBLAS, and gives the backward thread its context before cuBLAS warns of none.
        bn(torch.nn.Linear(2, 2, device=name)(x)).square().sum().backward()
    bn(x).sum().item()
    torch.set_num_threads(threads)
    return name


def gpu_allocations() -> int:
    if not torch.cuda.is_initialized():  # type: ignore[no-untyped-call]
        return 0
    devices = range(torch.cuda.device_count())
    return sum(torch.cuda.memory_stats(i).get("allocation.all.allocated", 0) for i in devices)


def used(namespace: dict[str, object], allocations_before: int) -> str:
    """The device that the script's tensors were on."""
    tensors = [value for value in namespace.values() if isinstance(value, torch.Tensor)]
    for value in namespace.values():
        if isinstance(value, torch.nn.Module):
            tensors += [*value.parameters(), *value.buffers()]
    kinds = {tensor.device.type for tensor in tensors}
    if gpu_allocations() > allocations_before:  # tensors that lived only inside a function
        kinds.add("cuda")
    if not kinds and namespace.get("device") == "mps":  # MPS counts no allocations
        return "mps"
    return min(kinds - {"cpu", "meta"}, default="cpu")


def accelerator() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else ""
