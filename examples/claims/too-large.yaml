# No GPU of the fleet has 100Gi. The refusal says by how much it misses, and is recorded.
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: too-large
  namespace: research
spec:
  devices:
    requests:
    - name: gpu
      exactly:
        deviceClassName: gpu
        capacity:
          requests:
            memory: 100Gi
