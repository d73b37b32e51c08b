# A pod that outranks those of batch.yaml, and has a disk.
apiVersion: v1
kind: Pod
metadata:
  name: report
  namespace: jobs
spec:
  priorityClassName: urgent
  nodeSelector: {pool: small}
  containers:
  - {name: app, image: example.com/report, resources: {requests: {cpu: "2"}}}
  volumes:
  - {name: data, persistentVolumeClaim: {claimName: data}}
