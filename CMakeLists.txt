cmake_minimum_required(VERSION 3.26)
project(ebrl LANGUAGES C)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

option(EBRL_SANITIZE "Build with bounds checks and the address and undefined-behaviour sanitizers" OFF)

# Modules that compute on SIMD lanes are built once per level; ebrl.kernels.levels picks one at import.
# Any other module is built once, so leaving a module off this list costs speed, never correctness.
set(VECTORISED
    tasks/heess/_octopus_physics tasks/heess/_octopus_physics_single tasks/lehnert/_acrobot tasks/lehnert/_mountain_car
    policies/heess/enumeration policies/heess/free_energies policies/heess/gibbs policies/heess/network
    policies/heess/phi policies/heess/rbm policies/lehnert/linear
    policies/eppo/head policies/eppo/paths policies/eppo/perceptron
    learners/lane_team learners/eppo/adam
    learners/heess/actor learners/heess/actor_critic learners/heess/layered_learner
    learners/heess/enatdac learners/heess/eqnac learners/heess/esarsa learners/heess/nn
    learners/lehnert/linear_learner learners/lehnert/given_transitions learners/lehnert/expected_sarsa
    learners/lehnert/gq learners/lehnert/greedy_gq learners/lehnert/pgq learners/lehnert/pgq_printed
    learners/lehnert/q_max learners/lehnert/q_rho learners/lehnert/sarsa)

set(LEVELS baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND LEVELS avx2 avx512)
endif()
if(NOT "$ENV{EBRL_BUILD_LEVELS}" STREQUAL "")  # such as "avx2": one level builds sooner
  string(REPLACE " " ";" LEVELS "$ENV{EBRL_BUILD_LEVELS}")
endif()
set(FLAGS_avx2 -mavx2 -mbmi2)
set(FLAGS_avx512 ${FLAGS_avx2} -mavx512f -mavx512dq -mavx512bw -mavx512vl)

# GCC would leave loops of a constant length rolled, and would not interleave their independent turns. Only AVX-512 has
# enough registers for the latter. The narrower levels gain instead from smaller code, with no loop over runs unrolled.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(UNROLLING --param=max-completely-peeled-insns=1000)
  list(APPEND FLAGS_avx512 -fschedule-insns -fsched-pressure)
  list(APPEND FLAGS_avx2 --param=max-peel-branches=2)
  set(FLAGS_baseline --param=max-peel-branches=2)
endif()

# Fused multiply-add would round differently on each level.
add_compile_options(-ffp-contract=off -fno-math-errno)
# What gains from vectors already uses them. The other loops make a few turns, too few to repay a vector prologue.
add_compile_options(-fno-tree-vectorize $<$<C_COMPILER_ID:GNU>:-fno-tree-loop-distribute-patterns>)
set(BOUNDS_CHECK False)
if(EBRL_SANITIZE)
  set(BOUNDS_CHECK True)
  add_compile_options(-O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
set(DIRECTIVES cdivision=True,auto_pickle=False,binding=False,wraparound=False,boundscheck=${BOUNDS_CHECK})

set(PACKAGE "${CMAKE_SOURCE_DIR}/src/ebrl")
file(GLOB_RECURSE MODULES CONFIGURE_DEPENDS RELATIVE "${PACKAGE}" "${PACKAGE}/*.pyx")
file(GLOB_RECURSE SOURCES CONFIGURE_DEPENDS RELATIVE "${PACKAGE}"
     "${PACKAGE}/*.pyx" "${PACKAGE}/*.pxd" "${PACKAGE}/*.h")
# Hidden files and folders hold editors' copies, such as JupyterLab's checkpoints.
list(FILTER MODULES EXCLUDE REGEX "(^|/)\\.")
list(FILTER SOURCES EXCLUDE REGEX "(^|/)\\.")
foreach(module ${VECTORISED})
  if(NOT "${module}.pyx" IN_LIST MODULES)
    message(FATAL_ERROR "VECTORISED names ${module}, but there is no src/ebrl/${module}.pyx")
  endif()
endforeach()

function(add_extension target c_file name destination)
  Python_add_library(${target} MODULE WITH_SOABI "${c_file}")
  target_include_directories(${target} PRIVATE "${PACKAGE}/kernels" "${CMAKE_BINARY_DIR}")
  target_compile_options(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${destination})
  install(TARGETS ${target} DESTINATION ${destination})
endfunction()

foreach(pyx ${MODULES})
  string(REGEX REPLACE "\\.pyx$" "" module ${pyx})
  string(REPLACE "/" "_" target ${module})
  cmake_path(GET module FILENAME name)
  cmake_path(GET module PARENT_PATH folder)
  set(c_file "${CMAKE_BINARY_DIR}/${target}.c")
  add_custom_command(
    OUTPUT "${c_file}"
    COMMAND Python::Interpreter -m cython -3 --depfile -I "${CMAKE_SOURCE_DIR}/src"
            -X ${DIRECTIVES} "${PACKAGE}/${pyx}" -o "${c_file}"
    DEPENDS "${PACKAGE}/${pyx}"
    DEPFILE "${c_file}.dep"
    VERBATIM)
  add_custom_target(${target}_c DEPENDS "${c_file}")
  if(module IN_LIST VECTORISED)
    foreach(level ${LEVELS})
      add_extension(${target}_${level} "${c_file}" ${name} ebrl/${folder}/_${level} ${FLAGS_${level}} ${UNROLLING})
      # Kernels are specialised by calling them with constants, which works only if `inline` is obeyed.
      target_compile_definitions(${target}_${level} PRIVATE "CYTHON_INLINE=inline __attribute__((always_inline))")
      add_dependencies(${target}_${level} ${target}_c)
    endforeach()
  else()
    add_extension(${target} "${c_file}" ${name} ebrl/${folder})
  endif()
endforeach()

# The binary carries a digest of its sources, so that an edit without a rebuild is noticed.
set(HASHES "")
foreach(source ${SOURCES})
  file(SHA256 "${PACKAGE}/${source}" hash)
  string(APPEND HASHES "${source}:${hash};")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PACKAGE}/${source}")
endforeach()
string(SHA256 DIGEST "${HASHES}")
# How it was built bears on results as its sources do.
get_directory_property(OPTIONS COMPILE_OPTIONS)
execute_process(COMMAND "${Python_EXECUTABLE}" -c "import Cython; print(Cython.__version__, end='')" OUTPUT_VARIABLE CYTHON)
string(SHA256 RECIPE "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} ${CMAKE_C_FLAGS} ${OPTIONS} ${CYTHON} ${DIRECTIVES}")
file(CONFIGURE OUTPUT build_facts.h CONTENT
     "#define SOURCE_DIGEST \"${DIGEST}\"\n#define RECIPE \"${RECIPE}\"\n#define LEVELS \"${LEVELS}\"\n")

# The workflow ships in wheels, for `ebrl reproduce`. An editable install uses the checkout's own.
if(NOT SKBUILD_STATE STREQUAL "editable")
  install(FILES Snakefile DESTINATION ebrl/bundled)
  install(DIRECTORY config examples profiles workflow DESTINATION ebrl/bundled PATTERN __pycache__ EXCLUDE)
endif()
