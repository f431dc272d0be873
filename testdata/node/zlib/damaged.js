// Damaged, cut and extended data, written in pieces: [class, data, size of a piece, chunkSize].
const zlib = require('zlib');

const CASES = [
  ["Unzip","eF6b0qSADTya0sSFVUJB4dEUiJacxLz00sT0VB2F3NSS1CIdh5z8/OxiHYWCovzczOJUggYBAK1IHD8=",38,69],
  ["InflateRaw","AbEATv8gZ29qYSdzIHBhcnNlciwgb25jZTogdGhlIGNob2ljZSBvZiBob3N0IGFuZCB0aGUgbmV4dCBzdGVwIHNoYXJlIHRoZSB0cmVlLiBUaGF0IHBhcnNlcgogICBjYW5ub3QgcmVhZCB0eXBlcywgYGlt8G9ydGAgb3IgYGV4cG9ydGAsIHNvIHBhY2thZ2UgYHNraW1gIGZpbmRzIHRoZW0gZmlyc3QuIFRoZXkgYXJlIG8=",130,318],
  ["Inflate","eF4NykEKACAIBMCv7Dn6lFiWEBqZ/6/rMBog7DwdksZX3UqBC8Lz8EddPSqmx62QReN3aw/3yxKjAAAA",21,132],
  ["Unzip","H4sIAAAAAAAEA8svycjMS1coLE0tTS1WyCwpTs1JU0hMT8zMU6hRCMlIVchLLVfIT0tLLVIoTwRKK5TmlWTmKBTn56ZCdJZkJJYA9SkUpSamKGQkFiskZyTmpaem6CnUcHEpKyu45eeXFBRl5pUUc3EFJCZnJ6anKiSU5JcmZ6QWJyiUpObkFAPNSAXqT84vSgFZAzLQK7EsMTi5KLMAYnCxQmJeikJ5UWZJarEe0MgiBQDLIPMuuAAAAA==",168,259],
  ["Unzip","eAFLUchPS0stKlYoyUhVKEotLtFTcFQoAgBZRwdq",7,208],
  ["InflateRaw","S0wkCQAA",3,240],
  ["Gunzip","H4sIAAAAAAAAAySNMQ7CMBAEe79ipTTQmDfQU/KAHM7FZzA2urMT8Xsc0e7O7BqUKaOW/EVaUWqTVCI4G6MbG1LzuBZQX1JDE2rYSNMont2OoA6w9PeD1RCEw8v+1Gk2Jg1yWZR287HOZ+/cNOEujJWG+6Emzt3qznpcxrSNVabfkjMUcvLzCxTyixTSSvOSSzLz8yAmRucmViokpULcCnRDSUZuagkAhsl9lMAAAAA=",27,272],
  ["Unzip","H4sIAAAAAAAAA/NKBAC+5PpxAgAAAHh5eg==",12,73],
  ["BrotliDecompress","Gz4A4OUb+85SDoN5ZCiyHAUccvODYpq1wAKAYAOOPEmW8dM4gdbeoeRrcKSzLSL0C8zn1SFG",16,184],
  ["InflateRaw","S0wcBQ==",7,327],
  ["BrotliDecompress","GywA+KVBBCnFJwlamBIrgQ==",10,298],
  ["BrotliDecompress","G5kA6CXCQrFAYAI=",13,155],
  ["BrotliDecompress","G2oA4AX+becJPaCBRzhr0u7Wr2SwAQcO2YOtC+cx9rYhjiAtF3U3wx0Hp/IjThHQ2tA0DsMtcgKnqL2UafToCes3k46BvSg=",71,334],
  ["Inflate","eAHLKynW0lLIzFMoyElMTlXIT1MoKS3Ky8xLV8gsKVbIyc8vUNBISM1Lz8xL1fPJzy9OTdDUU3DMU0gtS80rUcgsVkhUSE7MyUlKTM5WKM8syVAoyUhVKMlMzgbK5KUo5GYmF+WXJBYDuQC2RyVaeAHLKynW0lLIzFMoyElMTlXIT1MoKS3Ky8xLV8gsKVbIyc8vUNBISM1Lz8xL1fPJzy9OTdDUU3DMU0gtS80rUcgsVkhUSE7MyUlKTM5WKM8syVAoyUhVKMlMzgbK5KUo5GYmF+WXJBYDuQC2RyVa",70,325],
  ["BrotliDecompress","G2UA4A0JdizLQDDcsXp6spw1pQrCgys3s2kFkBY+CaJDppMD1u+Hgx/DJCgAym0Mh2s41RVF7pRsBT8PP6/3guBqKcPbc4VibRq9FSf5gmOChsmhIxQ=",57,176],
  ["Gunzip","D4sIHgAAAAAAAwIAQUJhAGIAoYABLADT/01pbjogMTAwICogdGltZS5NaWNyb3NlY29uZCwgVHlwaWNhbDogMzAwICogMDHBRSwAAAA=",13,184],
  ["InflateRaw","BcExAQAACAOg3xTE81sb05jGZAIA4GYLAACdBw==",7,217],
  ["Unzip","eAEFweENQiEMgNH/N8U3gHEHRzAuQOWqbWzgAiWs73vR+3UA0k7GapM0JXq/7jz4qOQayqk1ZOhEpRpbPL19qRLxlvpjexrluXRpQdrJWG3iyfY0yiv1Kje2eTV8IhGkSR5AmpJD6h93xS7V",72,69],
  ["Inflate","eAHLS8zRL67MK0msSNBRSMjJL08tAjEKivJzM4tDExQS81IUEnLzU0pzgJwarhoFxzyF1KKi/CL1YoXc1OLixPRUhfwiheKSxORsa4WE0pLMHL3MvOKC1OQSoHqFhNS89My8VP3MvJLUojygXWUWCUBlCBUgExWS83NzQRYBDUpUSMsvyk0sAelNzk3RTy3Lyc8vQOjPL0pMBjkFqKWgtCS1GOhAICoGOlsH4tai1LwUiB/KMlMB77VQNQ==",27,318],
  ["Gunzip","H4sIHgAAAAAAAwIAQUJhAGIAoYAB8AAP/29ubHkgaG93IG1hbnkgcmVxdWVzdHMgdGhhdCB0b29rLiB8CnwgVW5mb2xkZWQgfCBPbmNlIGEgY2FsbCBpcyBhdCBvZGRzIHdpdGggYSBkcmFmdCB8IFRoZSBvcGVyYXRpb25zIGluIHRoZSBwb29sIGFyZSB0YWtlbiBiYWNrLCBhbmQgcmVwZWF0ZWQgYXMgZmFyIGFzIHRoZXkgaGF2ZSBnb3QuIFRoZSBwb29sIHRoZW4gbWFrZXMgZWFjaCBzeXN0ZW0gY2FsbCBhdCBpdHMgb3duIGluc3RhbnQgKGB1di9lZmZlY3RzLmdvYDfZhGDwAAAA",277,276],
  ["Gunzip","H4sIAAAAAAAEAwXBMU7EMBAF0D6n+F2kFThUFFtBQccRMjhOxsL2RJ4frVYhd+c9UKXh/Q01UW3x2+0F0Y7G3DZQzROoQmQi1Z+0ONZuFdTsqLYcJQXMm4HJiTB57HmnT0WednCGWlkcVGEYhk+Jil3ir2xpdESrNTXC5el4qBCZyI7V+h3zZijZidcV43mGr7pb57dQr+uO8wwfFq9rRJhCCDP2nhsd1FQhpYRh+PsHxe97ytoAAAA=",141,96],
  ["InflateRaw","ARAA7/d0ZQpydW5zIGZpcnN0LgoK",16,331],
  ["Gunzip","H4sIAAAAAAAEAwE2AMn9dHlwZXMgYmVjb21lIHNwYWNlcywgYXMgaW4gTm9kZSwgYW5kIG1vZHVsZSBjbGF1c2VzIGJlDYtZPTYAAAA=",20,225],
  ["InflateRaw","K0rJzEvXU/BbLVfIy09JLVbITk0tUCjJSFUoyC/OLMnMz1PITwPzk/MB",44,124],
  ["BrotliDecompress","G+oAIIyU7grXINxWX0mXh1iMaUFhoNujPs9n0tQcxOw0UGy7rbawOPwF/P5Cr2/8ujEEQ7UZhmPghVPwVqXUK9wJbb/8ah8mrWa/AZURk1mmMuHl2v0ke7qqaRvTnwPIzsmn8Qg14dcLJ5F89uMnEmscR0R1lR+dKXdjVZ0Nkke1ADCpoU5aAA==",52,67],
  ["InflateRaw","S05VKM9ILUpVSFQoKs1TSM4vzUlRSCpKzEvOsAKKJefnFiQWZRbn5ynkpymUlOcrZOYVlyTmlRTrKOQXARWkFaWmKuQXlGTm5+kp1HDVKATkJObpKBQnZ6SmkOakKtQohGSkKiRn5GcmpxYrlGQkliikZKalpRYBdebnAgVSFUoqCzKTE3MU8vNSi/UUHBF6M4vB8iB3gTUmKhQADVdIzyxLBVqfmJcCFCnJz07NA6mESiYC9aRWlEDcElKUmJkDdIIjyAz1YoWi1OT8ohSQTzLyyxUyS4pBvgEA",177,66],
  ["BrotliDecompress","G+gAQByH6XZGVsI+HWthgnJbqtdWrOVBxYEg+AOLHTylxqcUQLR2wPz7X3cNhxVGUWChpts8FDq+oGIIHepgPp0zyfKYRGeXzXmXVeNig14ma4Y1lSHCM8NlyvLUP806D8LPVqGsRYksWNr7TbbF6F/DZFHCUxPSKfoWLQAqCqVAlowq/Kgt2t0b4V4C",124,363],
  ["Unzip","H4sYAAAAAAAAA1NQQIBH0/YoYAOPpu3hwiZenJpYlJwBAPdGtLhCAAAA",47,288],
  ["Inflate","eF4dyiEKwzAMRuG9p/ihSzFNTtMtZBC1Yhlsydjq0NvHyfb4eK1lTXDhiq+QJh5Qc5n4BmnEb0xxIYdp+YMG6BFC62ZHCCu2jzA8V0a1yGV/Xb3cvdb4LNQTL/NOJ45vJKo=",22,183],
  ["BrotliDecompress","G2QAQC0OeNMbdIVVjUE9e6x2KTubkwogbf0CJlakT1zI8lTYm04OXH775VsSYJJomNvY2jrEIUaNvh3tX+9m4wCM2dRUYF5BfnxoT2gbKLTZiOwN",51,301],
  ["BrotliDecompress","G8wA+CXCYrFAwCA=",13,200],
  ["Inflate","eF5PTEQGACfXBU8=",3,158],
  ["Unzip","eNptyjFOxDAQBdDep/gSTWIpWtGvoKeh2gPYxF/JwHhmlTEsx6dabUP93hMuOxGuPzwWuKEa+Fv7VZlSKeUzUnBcpNO/xzxnvLxidQtXntS3eRrSeUx5wXM+p+B4651N6uB/We445XxOpZSU3r0RB2sLyAis6usXxHDbXYkuqhJc3VrgttMwdmJI5wEJBMeCag11q2KPoO5XfHATi9MfDjhMMA==",168,134],
  ["BrotliDecompress","GzoAYBwJdizkR36shNR8VGllG0TBxW2hvcEGnLgVZrTcn5Xr5f4jsxJgtMjEuOoiDwA=",49,235],
  ["Unzip","H4sMAAAAAAACAwXBMW7DMAwF0F2n+Eg2w9DWA2RL1qIXIKIPWKhFCiQd17fve0+LDDjf5g38UDMqvqmNTg+INvBv7qKS3TRgul9wSkNuHLV8VSzLA6F9TiZ64ND0I5KtLgteiU0CanDKDmWe5r8rptubEQyYg/rpbjqoucIpLWC6Xzi00dEz4Ga5QrTh9J6MAiANg8P8qqXc7/jZiCmeUcpDIe52YlA0cOtjmmfc1n9uC2yx7QAAAA==",50,217],
  ["Gunzip","H4sIAAAAAAAEAwXBsQ3DMAwEwD5TfOfGyA5p03oB0woBE7Alg3xGyPa5O0tXTPNmeMtXthZ+E016H3yk6hMvnH6ExA80Idq47qImptOQ1Qy9rkMjkZRgYjoN+1KpkPo4l31FDtCEcOYfs1K/HXIAAAA=",25,231],
  ["Inflate","eF5LTBwFo2Ac4AcAe5oxdg==",18,207],
  ["Gunzip","H4sIHgAAAAAAAwIAQUBhAGIAoYAFwQEBAAAAQKDrRlhoiSJJkiRJkiRJkiRJckYtsjstAAAA",50,297],
  ["BrotliDecompress","G44C+CXCprFAAAk=",3,146],
  ["BrotliDecompress","G8IAoIzMdBuPXJK8sNyC77fZLenlz/h5Ka3LPCYMFDzBPqFxoqInC7kbE0zSHomiJsmZ7vA6kpXJRFp1ZBg7i8ldmMOPCJitFpGn05rJmbTCxpzL7D+5X0ZN8AV129TRZBs7Ghm7q4BrDQo4/0rx1qFm30+b58acuV7FZzpwFOYH",54,310],
  ["Inflate","eF4tyLENgFAIRdHeKV5nYxzAOVyA4DPYwA9QOL7G2J7k3rkwJIu5IFy5oY1Qi0uJOGFRDfHjY+fdqOZAmSQ/6yRX7Cb9fyYAKu7RSMobPpAvIc4=",11,182],
  ["BrotliDecompress","G80AIEQ311+SbbUqOI5FhKmeLOTuUCTTbZIS5WyzJyvtAekGuyGHlG34ezK/40SLy1q4ElbUtg6zhBfTdhiOp64ZLsQIvfEtCMuaMc3gUTHBpunWAoYCJf9gFqbpeGuZmRyRCSD6AA==",33,327],
  ["Unzip","H4sIAAAAAAAAA8sBAP7CBpYBCAAA",4,203],
  ["Gunzip","H4sIHgAAAAAAAwIAQUJhAGIAoYAlycENgCAQBMBWtgDjy9iDXXCCKgRyJNyh7ftwvuNjRi9dDV0RrtbF9y1g8C7mHLZANCGLJoNnQvnikTZpOCXWFYfDyD+pH7AZTnVPAAAA",71,334],
  ["Gunzip","H4sIHgAAAAAAAwIAQUJhAGIAoYAFwYEJACAIBMBVfoKmaYR/NAgFrVy/O2RcpwhGO9rkekqsg1XY0UpxYJpQ8QEBQGXyLAAAAA==",14,233],
  ["BrotliDecompress","GzoAiI3UWM3M0REqHdQ5ZSPUpC9ssJqL0z+CWpBBCpFI2iA9pc0Oj2OEBrBxioNeO2QVvq7nCM2FAg==",5,336],
  ["Gunzip","H4sIAAAAAAAAAwMAAAAAAAgAAAA=",5,199],
  ["Unzip","H4sIHgAAAAAAAwIAQUJhAHIAoYABKwDU/3dyaXRlcyB0aGUgc3ludGF4IHRyZWUgYmVmb3JlIGdvamEgY29tcGlsZXPgoW8cKwAAAA==",16,196],
  ["Inflate","eAELyUhVKM7PKS3J3M/TUUjOL80rSU1RyEgtSlVIK8rPVUhIyywqLknQ4UpKTc7PTS1WSFQoyEnMs1IoAWosSk1MycxLV0hLzMkBypSABctSiyoVUvNSFPLTFDJLihVyM3NyMouBuvNSdBQSgeIgRTn5+QXqxQoAQrks4w==",104,92],
  ["BrotliDecompress","G3oA+KUBKSnFlRnfBAFbti0=",3,100],
  ["Unzip","eAHPzytWqFFIyMgvLsnLT0nVz8wrSS3KS8zRr04GCukUFOWnZeak1iboQNQkFeWXF6cWIZRBFYDkU/PSM/PgJgAAEIQidg==",3,181],
  ["Unzip","H4sIHgAAAAAAAwIAQUJhAGIAoYAFwTEOwjAMBdCdU/yVJZyCgYVeoVH4aY1SG8VOEVIOT3vjvLFWlvC02XpNePIL+7DnEFPH20QROw8MDWlQU0IcjTUS5mViqZWdL0w8FBnNzIk+FBP3XHb4z4MHSm4N4sgKntQ/Rzed+3gAAAA=",92,239],
  ["BrotliDecompress","G2oAYIzDuLE7lIhfoy3dXLekgVljdqDTOcr9cyipyQ0O2MvS7MEG2bPVdxsb0y0I4ousTxUzl/2GxIiorDPiacRzKBucPYhyeHvoupHYOHsoPliOZafwiIAa",50,306],
  ["Inflate","eF4ly9EJAkEMRdF/q7gFiH3YxQ4kkMBsIpvsit076O+7z9A2mjbl0DGxrMZGMULQa2a+kNQism/AnqITDam/OYO3t+G9LmPXn5seel9aA49yWStbH5/twbOJFb6F9Sjn",74,209],
  ["Gunzip","H4sIngAAAAAAAwIAQUJhAGIAoYANy8EJACEMBMBWtqhrIOhqAl4EE/FzxZ/vYbgZsAyOBulijg+PEs6D2RoXjlzG9rSBmC9TzTtSJe/DolSoBIqKd9YfPfvyXFAAAAA=",99,256],
  ["BrotliDecompress","G54B+CXCgrFAEAs=",5,228],
  ["BrotliDecompress","G2MAKBypVZ84vAYJC0qbIG50DeJCNtcpRxoQ18oefH6Bu+GJBiVp+1OyXErA/TyE2VSoP2rWVqLLmDFX3o9Oq1rm",31,177],
  ["BrotliDecompress","G/wAAIzDOIa8tJ+LRcRQWm1tqa5Z5EM3ZEO5IUNf5AZ/h6UAAv+5A/b3d3K7BUmLi+IoyjDAwLJ0m9+jMLUiRlS0gvAkL9gc+TYVSBSGc7BS8JmJ0M8v9kRsRSqBQVm9kAnIvrb63/LSOzW3PR57yhAhXktJmF0oEICk0W0SuN9+iYsJSfehfLnMQBXouOaRbjDqa0nj6f3IwcPnd3n4",85,139],
];

async function decompress([name, base64, piece, chunkSize]) {
  const [data, stream, events] = [Buffer.from(base64, 'base64'), new zlib[name]({ chunkSize }), []];
  stream.on('data', (chunk) => events.push(`${chunk.length}:${chunk.reduce((sum, byte) => (sum * 31 + byte) % 997, 0)}`));
  stream.on('error', (error) => events.push(error.code, error.errno, error.message));
  stream.on('end', () => events.push('end', stream.bytesWritten));
  const closed = new Promise((resolve) => stream.on('close', resolve));
  for (let at = 0; at < data.length && !stream.destroyed; at += piece) {
    await Promise.race([closed, new Promise((resolve) => stream.write(data.subarray(at, at + piece), resolve))]);
  }
  stream.end();
  await closed;
  return `${name} ${events.join(' ')}`;
}

Promise.all(CASES.map(decompress)).then((lines) => console.log(lines.join('\n')));
