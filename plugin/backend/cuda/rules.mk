# The optional CUDA back ends, built where nvcc is found. `make NVCC=` leaves them out.

NVCC := $(shell command -v nvcc)
# The driver compiles this for any later card.
CUDA_ARCH := sm_75

ifneq ($(NVCC),)
MODULES += $(BIN)/mdl-cuda.so

CUDA_FLAGS := -forward-unknown-to-host-compiler -O3 -arch=$(CUDA_ARCH) -lineinfo -prec-div=false -ftz=true -fPIC

$(BIN)/obj/plugin/backend/cuda/module.o: plugin/backend/cuda/module.cu | packages
	@mkdir -p $(@D)
	@echo "NVCC $<"
	@$(NVCC) $(CUDA_FLAGS) $(ENGINE_CPPFLAGS) -MMD -MP -c -o $@ $<

$(BIN)/mdl-cuda.so: $(BIN)/obj/plugin/backend/cuda/module.o $(ENGINE)
	@$(NVCC) $(CUDA_FLAGS) -shared -Xlinker -Bsymbolic,--exclude-libs,ALL -o $@ $^ $(ENGINE_LIBS)
endif
