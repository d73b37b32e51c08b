# A part of one GPU. The device's policy rounds 12Gi up to 15Gi, and both amounts are recorded.
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: notebook
  namespace: ml
spec:
  devices:
    requests:
    - name: gpu
      exactly:
        deviceClassName: gpu
        capacity:
          requests:
            memory: 12Gi
