# "make tilt-up" sets up the kind cluster and runs this. It takes over the provider's objects from
# "clusterctl init"; Cluster API, ASO and the simulator stay as they were installed.
if k8s_context() != 'kind-capaks':
    fail('Start Tilt with "make tilt-up", which sets up the cluster kind-capaks.')

local_resource(
    'generate',
    'make generate',
    deps=['api'],
    ignore=['**/zz_generated.*'],
    auto_init=False,
)
local_resource(
    'compile',
    'make image-binary',
    deps=['main.go', 'go.mod', 'api', 'azure', 'controllers', 'exp'],
    ignore=['**/*_test.go', '**/testdata'],
)

# The image has no shell to copy files with, so each edit makes a new one.
docker_build(
    'localhost/capaks-manager',
    'out/image',
    dockerfile='Dockerfile',
    build_args={
        'BASE_IMAGE': os.environ['BASE_IMAGE'],
        'TARGETARCH': str(local('go env GOARCH', quiet=True)).strip(),
    },
)

# kustomize() watches its files only if it succeeds.
watch_file('config')
manifests = kustomize('test/kind' if os.getenv('AZURESIM_URL') else 'config/default')
k8s_yaml(local('clusterctl generate yaml', stdin=manifests, quiet=True))
k8s_resource('capaks-controller-manager', new_name='manager', resource_deps=['compile'])
