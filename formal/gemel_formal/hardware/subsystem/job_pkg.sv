// The jobs of docs/subsystem.md.
package job_pkg;

  localparam int Lsh256 = 0, Lsh512 = 1, Sha3 = 2, Hight = 3, Kmac = 4;
  localparam int Sign = 0, Verify = 1, Encrypt = 2, Decrypt = 3, Secure = 4;

  typedef struct packed {
    logic        verify, hmac;
    logic [1:0]  key;
    logic        stream, save, restore, decrypt;
    logic [3:0]  mode, core;
    logic [31:0] output_bits;
  } job_t;

  // Zero where there is no such tag.
  function automatic logic [6:0] tag_bytes(job_t job);
    logic [31:0] bits = job.output_bits;
    case (job.core)
      Lsh256:  return bits == 224 || bits == 256 ? 7'(bits >> 3) : '0;
      Lsh512:  return bits == 224 || bits == 256 || bits == 384 || bits == 512 ? 7'(bits >> 3) : '0;
      Sha3:    return job.mode == 0 ? 28 : job.mode == 1 ? 32 : job.mode == 2 ? 48 : job.mode == 3 ? 64 : 0;
      Kmac:    return job.mode >> 1 == 1 && bits[2:0] == '0 && bits >= 128 && bits <= 512 ? 7'(bits >> 3) : '0;
      default: return '0;
    endcase
  endfunction

  function automatic logic [8:0] block_bytes(job_t job);
    if (job.core != Sha3) return job.core == Lsh256 ? 128 : 256;
    return job.mode == 0 ? 144 : job.mode == 1 ? 136 : job.mode == 2 ? 104 : 72;
  endfunction

  function automatic logic exists(job_t job, logic [31:0] capabilities);
    logic keyed = job.key != 0;
    if (job.core > Kmac || !capabilities[5'(job.core)] || job.key == 3) return 1'b0;
    if (job.core < Hight && !job.hmac) return !keyed && !job.verify;
    if (job.save || job.restore) return 1'b0;
    if (job.hmac) return job.core < Hight && capabilities[12] && keyed && tag_bytes(job) != 0;
    if (job.core == Hight) return job.mode < 8 && capabilities[24+job.mode[2:0]] && !job.verify;
    return job.mode < 6 && keyed == (job.mode >= 2) && (!job.verify || tag_bytes(job) != 0);
  endfunction

  function automatic logic is_permitted(job_t job, logic [2:1][4:0] uses, logic claimed);
    logic [4:0] own = job.key == 1 ? uses[1] : uses[2];
    if (job.key == 0) return 1'b1;
    if (own[Secure] && !claimed) return 1'b0;
    if (job.core != Hight) return job.verify ? own[Verify] : own[Sign];
    return job.decrypt && job.mode != 2 ? own[Decrypt] : own[Encrypt];
  endfunction

  // Its part of one of the two keys, or else the register KEY.
  function automatic logic [255:0] key_of(job_t job, logic [2:1][383:0] keys, logic [127:0] plain);
    logic [383:0] own = job.key == 1 ? keys[1] : keys[2];
    return job.key == 0 ? 256'(plain) : job.core == Hight ? 256'(own[383:256]) : own[255:0];
  endfunction

endpackage
